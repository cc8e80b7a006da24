#include "server/cli/output/svg.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "common/text.hpp"

namespace broadside {
namespace {

constexpr double note_height = 18;

std::string as_xml_text(std::string_view words) {
  // The last two are the only characters that are printable and that XML forbids.
  constexpr auto escapes = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\ufffe", "\\ufffe"}, {"\uffff", "\\uffff"}});
  std::string text = printable(words);
  for (const auto& [from, to] : escapes) {
    for (auto at = text.find(from); at != text.npos; at = text.find(from, at + to.size())) {
      text.replace(at, from.size(), to);
    }
  }
  return text;
}

}  // namespace

Svg::Svg(Point size, std::string_view title, std::span<const std::string> notes) {
  const double words_width =
      std::max(widest(std::array{std::string(title)}, 18), widest(notes, 11));
  size = {std::ceil(std::max(size.x, words_width + 48)), std::ceil(size.y)};
  body_ = fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" )"
                      R"(viewBox="0 0 {0} {1}" font-family="sans-serif" role="img">)"
                      "\n<title>{2}</title>\n",
                      size.x, size.y, as_xml_text(title));
  box({0, 0}, size, "#ffffff");
  text({24, 34}, title, {.size = 18, .bold = true});
  for (std::size_t i = 0; i < notes.size(); ++i) {
    text({24, heading_height(notes.first(i)) + 6}, notes[i], {});
  }
}

double Svg::heading_height(std::span<const std::string> notes) {
  return 52 + note_height * static_cast<double>(notes.size());
}

double Svg::widest(std::span<const std::string> texts, double size) {
  std::size_t most = 0;
  for (const std::string& text : texts) most = std::max(most, text.size());
  return 0.62 * size * static_cast<double>(most);
}

void Svg::text(Point baseline, std::string_view words, const Font& font) {
  body_ += fmt::format(
      R"(<text x="{:.1f}" y="{:.1f}" font-size="{}" text-anchor="{}" fill="{}"{}>{}</text>)"
      "\n",
      baseline.x, baseline.y, font.size, font.anchor, font.color,
      font.bold ? R"( font-weight="bold")" : "", as_xml_text(words));
}

void Svg::box(Point corner, Point size, std::string_view color) {
  body_ += fmt::format(R"(<rect x="{:.2f}" y="{:.2f}" width="{:.2f}" height="{:.2f}" fill="{}" )"
                       R"(shape-rendering="crispEdges"/>)"
                       "\n",
                       corner.x, corner.y, size.x, size.y, color);
}

void Svg::dot(Point center, double radius, std::string_view color) {
  body_ += fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"{}\" fill=\"{}\"/>\n", center.x,
                       center.y, radius, color);
}

void Svg::line(std::span<const Point> points, const Pen& pen) {
  body_ += R"(<polyline points=")";
  for (const Point& point : points) body_ += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
  body_ += fmt::format(R"(" fill="none" stroke="{}" stroke-width="{}" stroke-dasharray="{}"/>)"
                       "\n",
                       pen.color, pen.width, pen.dashes);
}

void Svg::line(Point from, Point to, const Pen& pen) { line(std::array{from, to}, pen); }

}  // namespace broadside
