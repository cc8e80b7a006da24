#pragma once

#include <memory>
#include <string>
#include <utility>

#include "server/wire/compact/encoder.hpp"

namespace broadside {

// What one client of the compact encoding has been sent from its audience's encoder.
class CompactReceiver {
 public:
  // A client that is new to an encoder needs all of its names, and a keyframe.
  void follow(const std::shared_ptr<compact::Encoder>& encoder) {
    if (encoder_ != encoder) *this = {};
    encoder_ = encoder;
  }

  // Returns a frame with the names that the client lacks, or nothing.
  std::string take_names() {
    const std::size_t known = std::exchange(names_, encoder_->names().names().size());
    return known < names_ ? encoder_->names_frame(known) : std::string();
  }

  // Call this for each snapshot. Returns whether the client was sent the one before.
  bool take_snapshot() { return std::exchange(has_ships_, true); }

 private:
  std::shared_ptr<compact::Encoder> encoder_;
  std::size_t names_ = 0;
  bool has_ships_ = false;
};

}  // namespace broadside
