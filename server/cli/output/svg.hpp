#pragma once

#include <span>
#include <string>
#include <string_view>

namespace broadside {

// A drawing on white, in pixels from its top left corner. All text is escaped.
class Svg {
 public:
  static constexpr std::string_view ink = "#1a1a1a";
  static constexpr std::string_view faint_ink = "#555555";

  struct Point {
    double x;
    double y;
  };

  struct Font {
    double size = 12;
    std::string_view anchor = "start";  // Or "middle" or "end".
    std::string_view color = ink;
    bool bold = false;
  };

  struct Pen {
    std::string_view color;
    double width = 1;
    std::string_view dashes = "none";
  };

  // The title heads the drawing, and names it to a screen reader. Each note is a line under it. The
  // drawing widens to fit them.
  Svg(Point size, std::string_view title, std::span<const std::string> notes);

  static double heading_height(std::span<const std::string> notes);

  // An estimate, since the reader's program chooses the font.
  static double widest(std::span<const std::string> texts, double size);

  void text(Point baseline, std::string_view words, const Font& font);
  void box(Point corner, Point size, std::string_view color);
  void dot(Point center, double radius, std::string_view color);
  void line(std::span<const Point> points, const Pen& pen);
  void line(Point from, Point to, const Pen& pen);

  std::string document() const { return body_ + "</svg>\n"; }

 private:
  std::string body_;
};

}  // namespace broadside
