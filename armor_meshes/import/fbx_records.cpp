#include "armor_meshes/import/fbx_records.hpp"

#include <array>
#include <bit>
#include <cstring>
#include <memory>
#include <new>
#include <utility>

#include <fmt/core.h>
#define ZLIB_CONST
#include <zlib.h>

#include "armor_meshes/import/mesh_builder.hpp"
#include "common/read_file.hpp"
#include "common/text.hpp"

namespace broadside {
namespace {

namespace fs = std::filesystem;

static_assert(std::endian::native == std::endian::little, "FBX's numbers are read in place");

// Real files nest five deep, and Assimp recurses for each level.
constexpr int depth_max = 32;
constexpr std::size_t values_kept = 8;
constexpr std::size_t name_bytes_kept = 255;

// The code that the binary and text parsers share.
class RecordParser {
 public:
  RecordParser(std::string_view bytes, const fs::path& file, const FbxVisitor& visit)
      : rest_(bytes), file_(file), visit_(visit) {}

 protected:
  void require(bool holds, std::string_view problem) const {
    if (!holds) refuse_damaged(file_, problem);
  }
  void require_whole(bool holds) const {
    if (!holds) refuse_file(file_, "is cut off or not FBX; copy or export it again");
  }
  void require_true_count(bool holds) const {
    require(holds, "an array is not as long as it says");
  }

  FbxRecord begin_record(const std::string& within, std::string_view name, int depth) const {
    if (depth > depth_max) {
      refuse_damaged(file_,
                     fmt::format("records are nested deeper than the limit of {}", depth_max));
    }
    return {fmt::format("{}{}{}", within, depth > 0 ? "/" : "", name.substr(0, name_bytes_kept))};
  }

  static void keep(FbxRecord& record, std::string_view value) {
    if (record.values.size() < values_kept) record.values.emplace_back(value);
  }

  std::string_view rest_;
  const fs::path& file_;
  const FbxVisitor& visit_;
};

class BinaryParser : RecordParser {
 public:
  BinaryParser(std::string_view bytes, const fs::path& file, std::uint64_t bytes_max,
               const FbxVisitor& visit)
      : RecordParser(bytes, file, visit), size_(bytes.size()), bytes_max_(bytes_max) {}

  void run() {
    take(23);
    has_wide_sizes_ = take<std::uint32_t>() >= 7500;
    while (read_record("", 0)) {
    }
    constexpr std::string_view end_mark =
        "\xf8\x5a\x8c\x6a\xde\xf5\xd9\x7e\xec\xe9\x0c\xe3\x75\x8f\x29\x0b";
    require_whole(rest_.find(end_mark) != rest_.npos);
  }

 private:
  std::size_t offset() const { return size_ - rest_.size(); }

  std::string_view take(std::uint64_t size) {
    require_whole(size <= rest_.size());
    return std::exchange(rest_, rest_.substr(size)).substr(0, size);
  }

  template <typename Number>
  Number take() {
    Number number{};
    std::memcpy(&number, take(sizeof number).data(), sizeof number);
    return number;
  }

  std::uint64_t take_size() {
    return has_wide_sizes_ ? take<std::uint64_t>() : take<std::uint32_t>();
  }

  // Returns false at the empty record that ends a list of records.
  bool read_record(const std::string& within, int depth) {
    const std::uint64_t end = take_size();
    const std::uint64_t value_count = take_size();
    const std::uint64_t value_bytes = take_size();
    const std::string_view name = take(take<std::uint8_t>());
    if (end == 0) return false;

    FbxRecord record = begin_record(within, name, depth);
    const std::size_t values_start = offset();
    for (std::uint64_t value = 0; value < value_count; ++value) read_value(record);
    require(offset() - values_start == value_bytes, "a record is not as long as it says");
    visit_(record);
    while (offset() < end && read_record(record.path, depth + 1)) {
    }
    require(offset() == end, "a record is not as long as it says");
    return true;
  }

  void read_value(FbxRecord& record) {
    const auto keep_number = [&](auto number) { keep(record, fmt::format("{}", number)); };
    switch (take<char>()) {
      case 'C':
        return keep_number(take<std::uint8_t>());
      case 'Y':
        return keep_number(take<std::int16_t>());
      case 'I':
        return keep_number(take<std::int32_t>());
      case 'L':
        return keep_number(take<std::int64_t>());
      case 'F':
        return keep_number(take<float>());
      case 'D':
        return keep_number(take<double>());
      case 'S':
        return keep(record, take(take<std::uint32_t>()));
      case 'R':
        return keep(record, take(take<std::uint32_t>()).substr(0, 0));
      case 'b':
      case 'c':
        return read_array(record, 1);
      case 'f':
      case 'i':
        return read_array(record, 4);
      case 'd':
      case 'l':
        return read_array(record, 8);
      default:
        require(false, "a value is of no known type");
    }
  }

  void read_array(FbxRecord& record, std::uint64_t element_bytes) {
    const std::uint64_t size = take<std::uint32_t>() * element_bytes;
    const bool is_packed = take<std::uint32_t>() != 0;
    const std::string_view stored = take(take<std::uint32_t>());
    unpacked_bytes_ += size;
    if (unpacked_bytes_ > bytes_max_) {
      refuse_file(file_, fmt::format("its arrays unpack to more than the limit of {} bytes; export "
                                     "a simpler mesh, with only the armor in it",
                                     bytes_max_));
    }
    std::uint64_t seen = 0;
    const auto look_at = [&](std::string_view bytes) {
      // The sign of a 32-bit number is in its fourth byte.
      for (std::size_t at = 3 - seen % 4; element_bytes == 4 && at < bytes.size(); at += 4) {
        record.array.add((bytes[at] & 0x80) != 0);
      }
      seen += bytes.size();
      require_true_count(seen <= size);
    };
    is_packed ? unpack(stored, look_at) : look_at(stored);
    require_true_count(seen == size);
  }

  // Inflates in chunks, so that memory does not depend on the size that the file claims.
  void unpack(std::string_view packed, const std::function<void(std::string_view)>& look_at) {
    z_stream stream{.next_in = reinterpret_cast<const Bytef*>(packed.data()),
                    .avail_in = static_cast<uInt>(packed.size())};
    if (inflateInit(&stream) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> guard(&stream, inflateEnd);
    for (int status = Z_OK; status != Z_STREAM_END;) {
      stream.next_out = reinterpret_cast<Bytef*>(piece_.data());
      stream.avail_out = static_cast<uInt>(piece_.size());
      status = inflate(&stream, Z_NO_FLUSH);
      require(status == Z_OK || status == Z_STREAM_END, "an array cannot be unpacked");
      look_at({piece_.data(), piece_.size() - stream.avail_out});
    }
  }

  std::size_t size_;
  std::uint64_t bytes_max_;
  std::uint64_t unpacked_bytes_ = 0;
  bool has_wide_sizes_ = false;
  std::array<char, 16'384> piece_{};
};

// Text reads `Name: value, "value" { records }`, and an array `Name: *3 { a: 1,2,3 }`.
class TextParser : RecordParser {
 public:
  using RecordParser::RecordParser;

  void run() {
    for (advance(); !token_.empty();) read_record("", 0);
  }

 private:
  void advance() {
    const auto skip = [&](std::size_t size) { rest_.remove_prefix(std::min(size, rest_.size())); };
    constexpr std::string_view gaps = " \t\f\n,";
    for (skip(rest_.find_first_not_of(gaps)); rest_.starts_with(';');
         skip(rest_.find_first_not_of(gaps))) {
      skip(rest_.find('\n'));
    }
    std::size_t size = std::min(rest_.find_first_of(" \t\f\n,;{}\":"), rest_.size());
    if (rest_.starts_with('"')) {
      size = rest_.find('"', 1) + 1;
      require_whole(size != 0);
    } else if (size == 0 || rest_.substr(size).starts_with(':')) {
      ++size;
    }
    token_ = rest_.substr(0, size);
    skip(size);
  }

  bool is_at_value() const {
    return !token_.empty() && !token_.ends_with(':') && token_ != "{" && token_ != "}";
  }

  void pass(std::string_view token) {
    require_whole(token_ == token);
    advance();
  }

  void read_record(const std::string& within, int depth) {
    require_whole(token_.size() > 1 && token_.ends_with(':'));
    FbxRecord record = begin_record(within, token_.substr(0, token_.size() - 1), depth);
    advance();
    if (token_.starts_with('*')) {
      record.array = read_array();
      return visit_(record);
    }
    for (; is_at_value(); advance()) {
      keep(record, token_.starts_with('"') ? token_.substr(1, token_.size() - 2) : token_);
    }
    // The file's last record has a closing brace, so this one was cut.
    require_whole(!token_.empty());
    visit_(record);
    if (token_ != "{") return;
    for (advance(); token_ != "}";) read_record(record.path, depth + 1);
    advance();
  }

  FbxArrayCounts read_array() {
    const auto declared = parse_number<std::uint64_t>(token_.substr(1));
    advance();
    pass("{");
    if (token_ == "a:") advance();
    FbxArrayCounts counts;
    for (; is_at_value(); advance()) counts.add(token_.starts_with('-'));
    pass("}");
    require_true_count(declared == counts.elements);
    return counts;
  }

  std::string_view token_;  // Empty at the end of the file.
};

}  // namespace

bool is_binary_fbx(std::string_view bytes) { return bytes.starts_with("Kaydara FBX Binary"); }

void visit_fbx_records(std::string_view bytes, const fs::path& file, std::uint64_t bytes_max,
                       const FbxVisitor& visit) {
  if (is_binary_fbx(bytes)) return BinaryParser(bytes, file, bytes_max, visit).run();
  TextParser(bytes, file, visit).run();
}

}  // namespace broadside
