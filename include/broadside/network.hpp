#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

// The sockets, timers and clock that a client uses. TcpNetwork implements them, and so can an
// engine or a simulator. A network and all its streams are used from one thread.
namespace broadside {

struct Address {
  std::string host;  // A name, or an IP address.
  std::uint16_t port = 0;
};

// A connection. Destroying it closes it, and its reader gets no more calls.
class Stream {
 public:
  class Reader {
   public:
    virtual ~Reader() = default;
    virtual void on_bytes(std::string_view bytes) = 0;
    virtual void on_end(std::string_view cause) = 0;  // The last call; also if it never connected.
  };

  virtual ~Stream() = default;

  // Never blocks. Bytes written before the connection is made are sent once it is.
  virtual void write(std::string_view bytes) = 0;
};

// A scheduled call. Destroying the timer cancels the call. The call itself may destroy it.
class Timer {
 public:
  virtual ~Timer() = default;
};

class Network {
 public:
  virtual ~Network() = default;

  // A steady clock with any origin.
  virtual double now_s() const = 0;

  // Returns at once, and never calls the reader before returning.
  virtual std::unique_ptr<Stream> connect(const Address& address, Stream::Reader& reader) = 0;

  // Makes the call once, when `now_s` has reached that time, and never before returning.
  virtual std::unique_ptr<Timer> call_at(double time_s, std::function<void()> call) = 0;

  // Returns a random number from 0 to 1, which adds jitter to reconnection delays.
  virtual double random_share() = 0;
};

}  // namespace broadside
