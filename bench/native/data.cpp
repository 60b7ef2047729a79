#include "data.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <random>
#include <stdexcept>

namespace pagecl::bench {
namespace {

std::mt19937& generator() {
  static std::mt19937 instance{std::random_device{}()};
  return instance;
}

double uniform() { return std::ldexp(static_cast<double>(generator()()), -32); }

std::vector<double> transform(const Matrix& matrix, const std::vector<double>& vector) {
  std::vector<double> result(vector.size());
  for (std::size_t row = 0; row < result.size(); row++) {
    result[row] = std::inner_product(vector.begin(), vector.end(), &matrix[row * vector.size()], 0.0);
  }
  return result;
}

}  // namespace

Words randomWords(std::size_t count) {
  Words words(count);
  std::ranges::generate(words, std::ref(generator()));
  return words;
}

void disturb(Words& words) {
  for (std::size_t i = 0; i < words.size(); i += 1024) words[i]++;
}

Matrix randomMatrix(std::size_t n) {
  Matrix matrix(n * n);
  const double scale = std::sqrt(12 / static_cast<double>(n));
  std::ranges::generate(matrix, [scale] { return static_cast<float>((uniform() - 0.5) * scale); });
  return matrix;
}

Bodies randomBodies(std::size_t count) {
  Bodies state(count * 8);
  std::ranges::generate(state, uniform);
  for (std::size_t i = 0; i < count; i++) {
    state[i * 4 + 3] = 1 / static_cast<double>(count);
    state[(count + i) * 4 + 3] = 0;
  }
  return state;
}

void require(bool condition, const char* fault) {
  if (!condition) throw std::runtime_error(fault);
}

void checkStamped(const Words& sent, const Words& received, std::size_t first) {
  for (std::size_t i = 0; i < sent.size(); i++) {
    require(received[i] == sent[i] + static_cast<std::uint32_t>((first + i) >> 18), "A word came back wrong.");
  }
}

void checkProduct(const std::vector<const Matrix*>& factors, const Matrix& product, std::size_t n) {
  std::vector<double> expected(n);
  std::ranges::generate(expected, [] { return 1 + uniform(); });
  const auto actual = transform(product, expected);
  for (auto factor = factors.rbegin(); factor != factors.rend(); ++factor) expected = transform(**factor, expected);
  const double squares = std::inner_product(expected.begin(), expected.end(), expected.begin(), 0.0);
  const double tolerance = 1e-4 * std::sqrt(squares / static_cast<double>(n));
  for (std::size_t row = 0; row < n; row++) {
    require(std::abs(actual[row] - expected[row]) <= tolerance, "A row of the matrix product is wrong.");
  }
}

void checkBodies(const Gravity& gravity, const Bodies& first, const Bodies& previous, const Bodies& last) {
  const std::size_t velocities = gravity.bodies * 4;
  const auto mean = [&](const auto& value) {
    double sum = 0;
    for (std::size_t body = 0; body < velocities; body += 4) sum += value(body);
    return sum / static_cast<double>(gravity.bodies);
  };
  for (std::size_t axis = 0; axis < 3; axis++) {
    const double drift = mean([&](std::size_t i) {
      return last[i + axis] - first[i + axis] - first[velocities + i + axis] * gravity.steps * gravity.dt;
    });
    require(std::abs(drift) < 1e-12, "The centre of mass is off.");
    for (int probe = 0; probe < 4; probe++) {
      const std::size_t i = generator()() % gravity.bodies * 4;
      const double pull = mean([&](std::size_t j) {
        const auto apart = [&](std::size_t along) { return previous[j + along] - previous[i + along]; };
        const double squared = apart(0) * apart(0) + apart(1) * apart(1) + apart(2) * apart(2) + gravity.softening;
        return apart(axis) / (squared * std::sqrt(squared));
      });
      const std::size_t at = velocities + i + axis;
      require(std::abs(last[at] - previous[at] - pull * gravity.dt) < 1e-12, "The velocity of a body is off.");
    }
  }
}

}  // namespace pagecl::bench
