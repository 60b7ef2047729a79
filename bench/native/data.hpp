// Random inputs and the checks of what is computed from them, as in page/data.ts. A check throws on a wrong result.
#pragma once

#include <cstdint>
#include <vector>

namespace pagecl::bench {

using Words = std::vector<std::uint32_t>;
using Matrix = std::vector<float>;
using Bodies = std::vector<double>;

struct Gravity {
  std::size_t bodies;
  int steps;
  double dt;
  double softening;
};

Words randomWords(std::size_t count);
void disturb(Words& words);
Matrix randomMatrix(std::size_t n);
Bodies randomBodies(std::size_t count);

void require(bool condition, const char* fault);
void checkStamped(const Words& sent, const Words& received, std::size_t first);
void checkProduct(const std::vector<const Matrix*>& factors, const Matrix& product, std::size_t n);
void checkBodies(const Gravity& gravity, const Bodies& first, const Bodies& previous, const Bodies& last);

}  // namespace pagecl::bench
