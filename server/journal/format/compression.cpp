#include "server/journal/format/compression.hpp"

#include <algorithm>
#include <utility>

#include <zstd.h>

#include "common/check.hpp"
#include "server/journal/format/malformed.hpp"

namespace broadside {
namespace {

constexpr std::size_t chunk_bytes = 128 << 10;

// The default level uses a window of 2 MiB, so a frame that needs more than 8 MiB is refused.
constexpr int window_log_max = 23;

}  // namespace

bool is_compressed(const Disk::File& file) { return file.read(0, 4) == "\x28\xB5\x2F\xFD"; }

Compressor::Compressor(Disk::File& file)
    : file_(file), context_(ZSTD_createCCtx(), ZSTD_freeCCtx), buffer_(chunk_bytes, 0) {
  if (!context_) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_checksumFlag, 1);
}

void Compressor::add(std::string_view bytes) { run(bytes, ZSTD_e_continue); }
void Compressor::end_block() { run({}, ZSTD_e_flush); }
void Compressor::finish() { run({}, ZSTD_e_end); }

void Compressor::run(std::string_view bytes, int directive) {
  ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
  std::size_t held = 0;
  do {
    ZSTD_outBuffer out{buffer_.data(), buffer_.size(), 0};
    held =
        ZSTD_compressStream2(context_.get(), &out, &in, static_cast<ZSTD_EndDirective>(directive));
    if (ZSTD_isError(held) != 0) throw DiskError(ZSTD_getErrorName(held));
    if (out.pos > 0) file_.append({buffer_.data(), out.pos});
  } while (directive == ZSTD_e_continue ? in.pos < in.size : held > 0);
}

ByteStream::ByteStream(std::unique_ptr<Disk::File> file) : file_(std::move(file)) {
  if (!is_compressed(*file_)) return;
  context_ = {ZSTD_createDCtx(), ZSTD_freeDCtx};
  if (!context_) throw std::bad_alloc();
  ZSTD_DCtx_setParameter(context_.get(), ZSTD_d_windowLogMax, window_log_max);
}

std::string_view ByteStream::take(std::size_t count) {
  if (plain_.size() - plain_used_ < count) {
    if (context_) {
      plain_.erase(0, std::exchange(plain_used_, 0));
      while (plain_.size() < count && inflate_more()) {
      }
    } else {  // Reading the unused bytes again costs less than joining two chunks.
      plain_ =
          file_->read(offset_, std::max(chunk_bytes, std::min<std::size_t>(count, file_->size())));
      plain_used_ = 0;
    }
  }
  const std::string_view taken = std::string_view(plain_).substr(plain_used_, count);
  plain_used_ += taken.size();
  offset_ += taken.size();
  return taken;
}

void ByteStream::skip_to(std::uint64_t offset) {
  BROADSIDE_CHECK(offset >= offset_);
  if (!context_) {
    plain_used_ = plain_.size();
    offset_ = offset;
  }
  while (offset_ < offset &&
         !take(std::min<std::uint64_t>(offset - offset_, chunk_bytes)).empty()) {
  }
}

bool ByteStream::inflate_more() {
  if (compressed_used_ == compressed_.size()) {
    compressed_ = file_->read(file_offset_, chunk_bytes);
    compressed_used_ = 0;
    file_offset_ += compressed_.size();
  }
  // Small steps let the caller read everything that precedes a damaged block.
  constexpr std::size_t step_bytes = 16 << 10;
  const std::size_t before = plain_.size();
  plain_.resize(before + step_bytes);
  ZSTD_inBuffer in{compressed_.data(), compressed_.size(), compressed_used_};
  ZSTD_outBuffer out{plain_.data(), plain_.size(), before};
  const std::size_t status = ZSTD_decompressStream(context_.get(), &out, &in);
  compressed_used_ = in.pos;
  plain_.resize(out.pos);
  require(ZSTD_isError(status) == 0, "its compression");
  return out.pos > before || !compressed_.empty();
}

}  // namespace broadside
