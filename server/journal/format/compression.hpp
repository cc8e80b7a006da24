#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "server/journal/disk/disk.hpp"

struct ZSTD_CCtx_s;
struct ZSTD_DCtx_s;

namespace broadside {

bool is_compressed(const Disk::File& file);

// Writes a file as one Zstandard frame.
class Compressor {
 public:
  explicit Compressor(Disk::File& file);

  void add(std::string_view bytes);
  void end_block();  // Makes all bytes so far readable, even if the file is later cut short.
  void finish();

 private:
  void run(std::string_view bytes, int directive);

  Disk::File& file_;
  std::shared_ptr<ZSTD_CCtx_s> context_;
  std::string buffer_;
};

// Reads a plain or a compressed file in order. Offsets count uncompressed bytes.
class ByteStream {
 public:
  explicit ByteStream(std::unique_ptr<Disk::File> file);

  // Returns fewer bytes only at the end. They are valid until the next call. Throws Malformed.
  std::string_view take(std::size_t count);

  void skip_to(std::uint64_t offset);  // It can only move forward.
  std::uint64_t offset() const { return offset_; }

 private:
  bool inflate_more();

  std::unique_ptr<Disk::File> file_;
  std::uint64_t file_offset_ = 0;         // Of the next compressed chunk.
  std::shared_ptr<ZSTD_DCtx_s> context_;  // Null if the file is not compressed.
  std::string compressed_;
  std::size_t compressed_used_ = 0;
  std::string plain_;
  std::size_t plain_used_ = 0;
  std::uint64_t offset_ = 0;
};

}  // namespace broadside
