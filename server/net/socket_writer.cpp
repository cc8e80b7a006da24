#include "server/net/socket_writer.hpp"

#include <cerrno>

#include <sys/socket.h>

namespace broadside::net {

void SocketWriter::write(std::string_view bytes) {
  if (unsent_.empty()) bytes.remove_prefix(send(bytes));
  if (!has_failed_) unsent_ += bytes;
}

void SocketWriter::retry() { unsent_ = unsent_.substr(send(unsent_)); }

SocketWriter::Status SocketWriter::status() const {
  if (has_failed_) return Status::failed;
  return unsent_.empty() ? Status::all_sent : Status::blocked;
}

// Returns the number of bytes that the kernel took.
std::size_t SocketWriter::send(std::string_view bytes) {
  if (has_failed_ || bytes.empty()) return 0;
  const ssize_t sent = ::send(descriptor_, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  if (sent >= 0) return static_cast<std::size_t>(sent);
  has_failed_ = errno != EAGAIN;
  return 0;
}

}  // namespace broadside::net
