#pragma once

#include <array>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <string>

#include "proto/framing.hpp"
#include "server/base/environment.hpp"
#include "server/base/transport.hpp"
#include "tests/support/raw_socket.hpp"

namespace broadside::test {

inline std::string framed(std::string_view message) {
  std::string bytes;
  message.copy(reinterpret_cast<char*>(append_frame_of_size(message.size(), bytes)),
               message.size());
  return bytes;
}

// A service that answers "big" with 100 KB, "flood" with 200 KB and then more, and echoes anything
// else. It also serves as the log and the meter.
class Echo final : public Service, public Log, public Meter {
 public:
  std::shared_ptr<Receiver> connect(std::shared_ptr<Link> link, PeerInfo remote) override {
    write(LogLevel::info, {},
          (remote.is_loopback ? "from " : "not loopback: ") + std::string(remote.address));
    return std::make_shared<EchoReceiver>(std::move(link), *this);
  }

  void write(LogLevel /*level*/, LogSubject /*subject*/, std::string_view text) override {
    const std::scoped_lock lock(mutex_);
    notes_ += text;
    noted_.notify_all();
  }

  void count(Counter counter, std::uint64_t amount) override {
    (counter == Counter::bytes_sent ? bytes_sent : bytes_received) += amount;
  }

  bool await(std::string_view note) {
    std::unique_lock lock(mutex_);
    return noted_.wait_for(lock, std::chrono::seconds(timeout_s),
                           [&] { return notes_.find(note) != std::string::npos; });
  }

  std::atomic<std::uint64_t> bytes_sent = 0;
  std::atomic<std::uint64_t> bytes_received = 0;

 private:
  struct EchoReceiver final : Receiver {
    EchoReceiver(std::shared_ptr<Link> given, Log& notes) : link(std::move(given)), log(notes) {}

    std::size_t message_bytes_max() const override { return 100; }

    void receive(std::string_view message, double /*waited_s*/) override {
      if (message == "flood") link->send(framed(std::string(200'000, '.')), {});
      link->send(framed(message == "big" ? std::string(100'000, '.') : message), {});
    }

    void keep_alive() override { link->send(framed("alive"), {}); }

    void hang_up(Hangup cause) override {
      const std::array words{"malformed", "text",     "pings",   "too large",
                             "too slow",  "too many", "stopping"};
      link->close(framed(words.at(static_cast<std::size_t>(cause))));
    }

    void disconnect() override { log.write(LogLevel::info, {}, "disconnected"); }

    std::shared_ptr<Link> link;
    Log& log;
  };

  std::mutex mutex_;
  std::condition_variable noted_;
  std::string notes_;
};

}  // namespace broadside::test
