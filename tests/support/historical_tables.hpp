#pragma once

#include <optional>
#include <string_view>
#include <vector>

// Published range and penetration tables. They are NavWeaps' figures at second hand, as transcribed
// in the GitHub repositories sharpneli/fleetwright (research/simulation: all of the penetration
// and most of the ranges), sjjf/master_exterior_ballistics (the British 16-inch) and
// jcw780/wows_shell (the 16"/50 by elevation). Each form factor was fitted to its gun's rows.
namespace broadside::test {

struct PublishedFlight {
  double range_m;
  std::optional<double> elevation_deg;
  std::optional<double> time_s;
  std::optional<double> fall_deg;
  std::optional<double> speed_mps;
};

struct FlightTolerance {
  double range_share = 0.03;
  double time_share = 0.02;
  double speed_share = 0.025;
  double fall_deg = 1.1;
};

struct PublishedGun {
  std::string_view name;
  double caliber_mm;
  double mass_kg;
  double muzzle_speed_mps;
  double g7_form_factor;
  std::vector<PublishedFlight> flights;
  FlightTolerance tolerance;
};

inline std::vector<PublishedGun> published_guns() {
  return {
      {"DE 38cm SK C/34",
       380,
       800,
       820,
       0.975,
       {
           {10000, {}, {}, 5.8, 641},
           {20000, {}, {}, 16.4, 511},
           {25000, {}, {}, 23.8, 473},
           {30000, {}, {}, 31.9, 457},
           {35000, {}, {}, 40.3, 462},
           {36520, 30},
       }},
      {"UK 15in/42 MkI 6crh",
       381,
       879,
       732,
       1.036,
       {
           {9144, {}, {}, 6.58, 581.9},
           {13716, {}, {}, 11.67, 520.9},
           {18288, {}, {}, 18.33, 474.3},
           {22860, {}, {}, 26.28, 445.3},
           {27432, {}, {}, 35.65, 436.8},
       }},
      {"UK 16in/45 MkI",
       406.4,
       928.927,
       769.62,
       1.044,
       {
           {4572, 2.3, {}, 2.5, 685.2},
           {9144, 5.1, {}, 5.9, 608.4},
           {13716, 8.5, {}, 10.2, 541.9},
           {18288, 12.5, {}, 16.5, 489.5},
           {22860, 17.5, {}, 24.6, 452.9},
           {27432, 23.7, {}, 33.5, 436.2},
           {32004, 32.4, {}, 43.7, 442.9},
           {34290, 39.2, {}, 50.5, 458.1},
       }},
      {"US 16in/45 Mk5 AP Mk5",
       406.4,
       1016,
       768,
       1.06,
       {
           {4572, {}, {}, {}, 686.7},
           {9144, {}, {}, 5.92, 611.7},
           {13716, {}, {}, 10.5, 547.4},
           {18288, {}, {}, 16.33, 496.5},
           {22860, {}, {}, 23.55, 463.9},
           {27432, {}, {}, 31.68, 448.7},
           {32004, {}, {}, {}, 452.9},
           {36576, {}, {}, 51.86, 483.4},
       }},
      {"US 16in/50 Mk7 AP Mk8",
       406.4,
       1225,
       762,
       1.097,
       {
           {4572, {}, {}, 2.5, 694.6},
           {9144, {}, 13.2, {}, 632.2},
           {13716, {}, 21, 9.78, 576.7},
           {16139, 10},
           {18288, {}, 29.6, 14.92, 530.4},
           {21854, 15},
           {22860, {}, 39.3, 21.12, 497.4},
           {26518, 20},
           {27432, {}, 50.3, 28.25, 477.6},
           {30450, 25},
           {32004, {}, {}, 36.27, 474.3},
           {33558, 30},
           {36119, 35},
           {36576, {}, {}, {}, 489.8},
           {37884, 40},
           {38720, 45, {}, {}, 513.9},
       },
       {0.015, 0.005, 0.01, 0.25}},
  };
}

// The belt is met at an obliquity of the fall, and the deck at 90° less the fall.
struct PublishedPenetration {
  double caliber_mm;
  double mass_kg;
  double speed_mps;
  double fall_deg;
  double belt_mm;
  std::optional<double> deck_mm;
};

inline constexpr double penetration_tolerance_share = 0.015;

inline std::vector<PublishedPenetration> published_penetrations() {
  return {
      // US 16in/50 Mk7 AP Mk8
      {406.4, 1225, 762, 0, 829},
      {406.4, 1225, 694.6, 2.5, 747},
      {406.4, 1225, 576.7, 9.78, 585},
      {406.4, 1225, 530.4, 14.92, 509, 99},
      {406.4, 1225, 497.4, 21.12, 441, 131},
      {406.4, 1225, 477.6, 28.25, 380, 169},
      {406.4, 1225, 474.3, 36.27, 329, 215},
      // US 16in/45 Mk5 AP Mk5
      {406.4, 1016, 768.1, 0, 754},
      {406.4, 1016, 611.7, 5.92, 572},
      {406.4, 1016, 547.4, 10.5, 488, 64},
      {406.4, 1016, 496.5, 16.33, 412, 90},
      {406.4, 1016, 463.9, 23.55, 349, 121},
      {406.4, 1016, 448.7, 31.68, 297, 158},
      {406.4, 1016, 483.4, 51.86, 210, 289},
      // US 12in/50 Mk8 AP Mk18
      {305, 517.1, 762, 0, 622},
      {305, 517.1, 675.1, 2.6, 542},
      {305, 517.1, 593.8, 6, 463},
      {305, 517.1, 531.9, 11, 395, 54},
      {305, 517.1, 472.4, 17.5, 323, 77},
      {305, 517.1, 437.4, 25.3, 267, 102},
      {305, 517.1, 426.7, 32.8, 231, 130},
      {305, 517.1, 434.9, 44.5, 187, 182},
  };
}

}  // namespace broadside::test
