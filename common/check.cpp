#include "common/check.hpp"

#include <cstdio>
#include <cstdlib>

namespace broadside {

void check_failed(const char* condition, const char* file, int line) {
  std::fprintf(stderr, "%s:%d: a bug in Broadside: `%s` does not hold\n", file, line, condition);
  std::abort();
}

}  // namespace broadside
