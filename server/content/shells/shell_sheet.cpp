#include "server/content/shells/shell_sheet.hpp"

#include <algorithm>
#include <set>

#include <csv.h>
#include <fmt/core.h>

#include "broadside/input_error.hpp"
#include "common/read_file.hpp"
#include "common/text.hpp"
#include "server/content/shells/sheet_numbers.hpp"
#include "server/content/suggest.hpp"

namespace broadside {
namespace {

constexpr std::uint64_t sheet_bytes_max = 4'000'000;

using Row = std::vector<std::string>;

struct Sheet {
  std::vector<Row> rows{1};  // Empty rows count, so that numbers match the spreadsheet's.
  bool has_open_quote = false;
};

Sheet split(std::string_view text, char separator) {
  const auto add_cell = [](void* cell, std::size_t size, void* sheet) {
    static_cast<Sheet*>(sheet)->rows.back().emplace_back(
        trimmed({static_cast<const char*>(cell), size}));
  };
  const auto add_row = [](int /*ending*/, void* sheet) {
    static_cast<Sheet*>(sheet)->rows.emplace_back();
  };
  Sheet sheet;
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  csv_set_delim(&parser, separator);
  csv_parse(&parser, text.data(), text.size(), add_cell, add_row, &sheet);
  csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
  sheet.has_open_quote = csv_fini(&parser, add_cell, add_row, &sheet) != 0;
  csv_free(&parser);
  return sheet;
}

Row keys_of(Row header) {
  for (std::string& key : header) {
    key = lowered(key);
    std::ranges::replace(key, ' ', '_');
    for (const std::string word : {"note", "remark", "comment"}) {
      if (key == word || key == word + 's') key.insert(0, "extra.");
    }
  }
  return header;
}

bool is_header(const Row& row) {
  const Row keys = keys_of(row);
  return std::ranges::count(keys, "name") > 0 && std::ranges::count(keys, "caliber_mm") > 0;
}

// The rows of a sheet below its header.
class ShellTable {
 public:
  ShellTable(const std::filesystem::path& file, std::vector<Row> rows, std::size_t header,
             char separator)
      : file_(printable(file.string())),
        rows_(std::move(rows)),
        header_(header),
        keys_(keys_of(rows_[header])) {
    std::set<std::string> seen;
    for (const std::string& key : keys_) {
      if (!key.empty() && !seen.insert(key).second) {
        refuse(header, fmt::format("two columns are named {}; remove one", in_quotes(key)));
      }
    }
    find_decimal_marks(separator);
  }

  std::vector<ShellRow> shells() const {
    std::vector<ShellRow> shells;
    std::set<std::string> names;
    for (std::size_t index = header_ + 1; index < rows_.size(); ++index) {
      if (!has_shell(rows_[index])) continue;
      shells.push_back(shell_in(index));
      if (names.insert(lowered(shells.back().name)).second) continue;
      refuse(index, fmt::format("an earlier row is named {} too; rename one",
                                in_quotes(shells.back().name)));
    }
    if (shells.empty()) refuse(header_, "no row below the header has a shell; add one");
    return shells;
  }

 private:
  // A row with one cell is a title or a note.
  static bool has_shell(const Row& row) {
    return std::ssize(row) - std::ranges::count(row, "") > 1 && !is_header(row);
  }

  static bool is_text_column(std::string_view key) {
    return key == "name" || key.starts_with("extra.");
  }

  std::string place(std::size_t index) const { return fmt::format("{}:{}", file_, index + 1); }

  [[noreturn]] void refuse(std::size_t index, std::string_view message) const {
    throw InputError(fmt::format("{}: {}", place(index), message));
  }

  // A cell such as 0,033 is unambiguous, and so shows how to read one such as 1,225.
  void find_decimal_marks(char separator) {
    for (std::size_t index = header_ + 1; index < rows_.size(); ++index) {
      const Row& row = rows_[index];
      if (!has_shell(row)) continue;
      for (std::size_t i = 0; i < std::min(row.size(), keys_.size()); ++i) {
        const bool fits_point = read_sheet_number(row[i], '.').has_value();
        const bool fits_comma = read_sheet_number(row[i], ',').has_value();
        if (fits_point != fits_comma && !is_text_column(keys_[i]))
          decimal_marks_.insert(fits_point ? '.' : ',');
      }
    }
    if (decimal_marks_.empty() && separator == ',') assumes_points_ = true;
  }

  std::optional<double> number_in(std::size_t index, const std::string& key,
                                  const std::string& cell) const {
    const std::optional<double> by_point = read_sheet_number(cell, '.');
    const std::optional<double> by_comma = read_sheet_number(cell, ',');
    if (!by_point || !by_comma || by_point == by_comma) return by_point ? by_point : by_comma;
    if (decimal_marks_.size() == 1) return decimal_marks_.contains('.') ? by_point : by_comma;
    if (assumes_points_ && cell.find(',') == cell.npos) return by_point;
    if (is_text_column(key)) return std::nullopt;
    refuse(index, fmt::format("{} is {}, which may be {} or {}; save it with no thousands "
                              "separator, or with a fourth decimal",
                              printable(key), in_quotes(cell), *by_point, *by_comma));
  }

  ShellRow shell_in(std::size_t index) const {
    ShellRow shell;
    for (std::size_t i = 0; i < rows_[index].size(); ++i) {
      const std::string& cell = rows_[index][i];
      if (cell.empty()) continue;
      if (i >= keys_.size() || keys_[i].empty()) {
        refuse(
            index,
            fmt::format("{} is in column {}, which has no heading; give it one, such as extra.note",
                        in_quotes(cell), i + 1));
      }
      const std::string& key = keys_[i];
      if (is_text_column(key)) require_utf8(index, cell);
      if (key == "name") {
        shell.name = cell;
      } else if (const std::optional<double> number = number_in(index, key, cell)) {
        shell.values.push_back(
            {key, TomlOverride::Kind::plain, fmt::format("{}", *number), place(index)});
      } else {
        const bool is_list = cell.starts_with('[') && !is_text_column(key);
        shell.values.push_back({key, is_list ? TomlOverride::Kind::value : TomlOverride::Kind::text,
                                cell, place(index)});
      }
    }
    if (shell.name.find_first_not_of('.') == shell.name.npos ||
        shell.name.find_first_of("/\\") != shell.name.npos || printable(shell.name) != shell.name) {
      refuse(index, fmt::format("the name cannot be {}; give one line with no slash",
                                in_quotes(shell.name)));
    }
    return shell;
  }

  void require_utf8(std::size_t index, std::string_view cell) const {
    if (!is_valid_utf8(cell))
      refuse(index,
             fmt::format("{} is not valid UTF-8; save the file as CSV UTF-8", in_quotes(cell)));
  }

  std::string file_;
  std::vector<Row> rows_;
  std::size_t header_;
  Row keys_;
  std::set<char> decimal_marks_;
  bool assumes_points_ = false;
};

}  // namespace

bool names_a_sheet(const std::filesystem::path& file) {
  return equals_ignoring_case(file.extension().string(), ".csv");
}

std::vector<ShellRow> read_shell_sheet(const std::filesystem::path& file) {
  const std::string text = read_text_file(file, sheet_bytes_max);
  for (const char separator : {',', ';', '\t', '|'}) {
    Sheet sheet = split(text, separator);
    const std::size_t header = std::ranges::find_if(sheet.rows, is_header) - sheet.rows.begin();
    if (header == sheet.rows.size()) continue;
    if (sheet.has_open_quote) {
      throw InputError(fmt::format("{}:{}: a quote is never closed; close it",
                                   printable(file.string()), sheet.rows.size()));
    }
    return ShellTable(file, std::move(sheet.rows), header, separator).shells();
  }
  return {};
}

}  // namespace broadside
