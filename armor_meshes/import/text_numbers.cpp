#include "armor_meshes/import/text_numbers.hpp"

#include <string>

#include <fmt/core.h>

#include "broadside/input_error.hpp"
#include "common/text.hpp"

namespace broadside {

bool could_group_thousands(std::string_view word) {
  if (word.starts_with('-') || word.starts_with('+')) word.remove_prefix(1);
  const std::size_t comma = word.find(',');
  return comma >= 1 && comma <= 3 && word.size() == comma + 4 && word.front() != '0';
}

void refuse_line(const std::filesystem::path& file, std::size_t line, std::string_view problem) {
  throw InputError(printable(fmt::format("{}:{}: {}", file.string(), line, problem)));
}

double DecimalReader::read(std::string_view word, std::size_t line) {
  std::optional<double> value = parse_number<double>(word);
  if (value) {
    saw_point_ = saw_point_ || word.find('.') != word.npos;
  } else if (const std::size_t comma = word.find(','); comma < word.size() - 1) {
    value = parse_number<double>(std::string(word).replace(comma, 1, "."));
    if (could_group_thousands(word)) ambiguous_comma_line_ = line;
  }
  if (value) return *value;
  refuse_line(file_, line, fmt::format("{} is not a number; write one like -2.5", in_quotes(word)));
}

void DecimalReader::finish() const {
  if (!saw_point_ || ambiguous_comma_line_ == 0) return;
  refuse_line(file_, ambiguous_comma_line_,
              "a comma here may mark decimals or thousands, since other numbers have points; "
              "write all decimals with a point");
}

}  // namespace broadside
