#include "tests/simulation/flaky_network.hpp"

#include <utility>

#include "proto/framing.hpp"
#include "server/net/outbox.hpp"

namespace broadside::test {

class FlakyNetwork::Pipe : public std::enable_shared_from_this<Pipe> {
 public:
  Pipe(FlakyNetwork& network, Stream::Reader& reader) : network_(network), reader_(&reader) {}

  void open() {
    carry(up_, [this] {
      if (network_.service_ == nullptr) return carry(down_, [this] { end_client(); });
      outbox_->set_alert([this] { later(stalled_until_, [this] { drain_outbox(); }); });
      receiver_ = network_.service_->connect(outbox_, {"a simulation", true});
      drain_outbox();
    });
  }

  void write(std::string_view bytes) {
    carry_in_pieces(up_, bytes, [this](const std::string& piece) {
      frames_.feed(piece);
      while (receiver_) {
        const auto [status, message] = frames_.next(receiver_->message_bytes_max());
        if (status != FrameReader::Status::complete) break;
        receiver_->receive(message);
      }
    });
  }

  void close_client() {
    reader_ = nullptr;
    carry(up_, [this] { end_server(); });
  }

  // Bytes that the kernel has accepted may still arrive, or be lost to a reset.
  void kill_server() {
    outbox_->set_alert({});
    receiver_.reset();
    network_.random_.uniform() < 0.5 ? drop()
                                     : carry(
                                           down_, [this] { end_client(); });
  }

  void drop() {
    is_cut_ = true;
    for (const auto end : {&Pipe::end_client, &Pipe::end_server}) {
      if (network_.random_.uniform() < 0.7) later(soon(), [this, end] { (this->*end)(); });
    }
  }

  void stall(double seconds) { stalled_until_ = network_.world_.now() + from_seconds(seconds); }
  bool is_over() const { return reader_ == nullptr && !receiver_; }

 private:
  Instant soon() const {
    return network_.world_.now() + from_seconds(network_.random_.uniform(0, 0.03));
  }

  void later(Instant due, const std::function<void()>& work) {
    network_.world_.run_at(due, [self = shared_from_this(), work] { work(); });
  }

  // Delivery keeps the order of everything sent in the same direction.
  void carry(Instant& way, const std::function<void()>& arrive) {
    way = std::max({way, soon(), stalled_until_});
    later(way, [this, arrive] {
      if (!is_cut_) arrive();
    });
  }

  void carry_in_pieces(Instant& way, std::string_view bytes,
                       const std::function<void(const std::string&)>& arrive) {
    while (!bytes.empty()) {
      const bool splits = network_.random_.uniform() < 0.3;
      const std::size_t size = splits ? 1 + network_.random_.bits() % bytes.size() : bytes.size();
      carry(way, [arrive, piece = std::string(bytes.substr(0, size))] { arrive(piece); });
      bytes.remove_prefix(size);
    }
  }

  void drain_outbox() {
    for (Outbox::Batch batch; receiver_;) {
      const Outbox::State state = outbox_->take(batch);
      const std::string_view bytes = batch.bytes();
      carry_in_pieces(down_, bytes, [this](const std::string& piece) {
        if (reader_ != nullptr) reader_->on_bytes(piece);
      });
      if (state == Outbox::State::overflowed) {
        receiver_->hang_up(Hangup::too_slow);
      } else if (state == Outbox::State::closed) {
        carry(down_, [this] { end_client(); });
        end_server();
      } else if (bytes.empty()) {
        return;
      }
    }
  }

  void end_client() {
    if (reader_ != nullptr) std::exchange(reader_, nullptr)->on_end("the connection was reset");
  }

  void end_server() {
    outbox_->set_alert({});
    if (receiver_) std::exchange(receiver_, nullptr)->disconnect();
  }

  FlakyNetwork& network_;
  Stream::Reader* reader_;
  // It is small enough that a stall of a few seconds fills it.
  const std::shared_ptr<Outbox> outbox_ = std::make_shared<Outbox>(16 * 1024);
  std::shared_ptr<Receiver> receiver_;
  FrameReader frames_;
  Instant up_;
  Instant down_;
  Instant stalled_until_;
  bool is_cut_ = false;
};

std::unique_ptr<Stream> FlakyNetwork::connect(const Address& /*address*/, Stream::Reader& reader) {
  struct End final : Stream {
    ~End() override { pipe->close_client(); }  // NOLINT(bugprone-exception-escape)
    void write(std::string_view bytes) override { pipe->write(bytes); }
    std::shared_ptr<Pipe> pipe;
  };
  auto end = std::make_unique<End>();
  end->pipe = pipes_.emplace_back(std::make_shared<Pipe>(*this, reader));
  end->pipe->open();
  return end;
}

std::unique_ptr<Timer> FlakyNetwork::call_at(double time_s, std::function<void()> call) {
  struct FakeTimer final : Timer {
    std::shared_ptr<std::function<void()>> call;
  };
  auto timer = std::make_unique<FakeTimer>();
  timer->call = std::make_shared<std::function<void()>>(std::move(call));
  world_.run_at(Instant(from_seconds(time_s + 1e-6)), [weak = std::weak_ptr(timer->call)] {
    if (const auto due = weak.lock()) (*due)();
  });
  return timer;
}

void FlakyNetwork::kill_service() {
  service_ = nullptr;
  for (const auto& pipe : pipes_) pipe->kill_server();
}

void FlakyNetwork::drop_one() {
  if (const auto pipe = any_pipe()) pipe->drop();
}

void FlakyNetwork::stall_one(double seconds) {
  if (const auto pipe = any_pipe()) pipe->stall(seconds);
}

std::shared_ptr<FlakyNetwork::Pipe> FlakyNetwork::any_pipe() {
  std::erase_if(pipes_, [](const auto& pipe) { return pipe->is_over(); });
  return pipes_.empty() ? nullptr : pipes_[random_.bits() % pipes_.size()];
}

}  // namespace broadside::test
