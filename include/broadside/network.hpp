#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

// What a client needs of the world. TcpNetwork is the real thing; an engine or a simulator can
// bring its own. One thread uses a network and all of its streams.
namespace broadside {

struct Address {
  std::string host;  // A name, or an IP address.
  std::uint16_t port = 0;
};

// A connection. Destroying it closes it, and its reader hears no more.
class Stream {
 public:
  class Reader {
   public:
    virtual ~Reader() = default;
    virtual void on_bytes(std::string_view bytes) = 0;
    virtual void on_end(std::string_view cause) = 0;  // The last call; also if it never connected.
  };

  virtual ~Stream() = default;

  // Never waits. Bytes written before the connection is made are sent once it is.
  virtual void write(std::string_view bytes) = 0;
};

// A call that is yet to be made. Destroying it cancels that, and the call itself may do so.
class Timer {
 public:
  virtual ~Timer() = default;
};

class Network {
 public:
  virtual ~Network() = default;

  // A steady clock with any origin.
  virtual double now_s() const = 0;

  // Returns at once, and never calls the reader from within.
  virtual std::unique_ptr<Stream> connect(const Address& address, Stream::Reader& reader) = 0;

  // Makes the call once, when `now_s` has reached that time, and never from within.
  virtual std::unique_ptr<Timer> call_at(double time_s, std::function<void()> call) = 0;

  // From 0 to 1. It keeps clients that dropped together from coming back together.
  virtual double random_share() = 0;
};

}  // namespace broadside
