// The QR iteration of Golub and Kahan on an upper bidiagonal matrix, whose rotations the device applies to the vectors.
// Eigen has only BDCSVD for this, which gives wrong vectors for some plain matrices, such as those that hold only ones.
#pragma once

#include <Eigen/Jacobi>
#include <cmath>
#include <limits>
#include <utility>

// It makes two neighbours x and y into c x + s y and c y - s x.
struct Rotation {
  double c;
  double s;
};

class Bidiagonal {
 public:
  // The largest value must be near 1. `d` is the diagonal, and `e` the band above it.
  Bidiagonal(int n, double* d, double* e) : d_(d), e_(e), last_(n - 1) {}

  // The first and last index of the lowest block that is not yet diagonal. They are equal if there is none.
  std::pair<int, int> lastBlock() {
    while (last_ > 0 && splitsAfter(last_ - 1)) last_--;
    int first = last_;
    while (first > 0 && !splitsAfter(first - 1)) first--;
    return {first, last_};
  }

  void sweep(int first, int last, Rotation* right, Rotation* left) {
    bool isSingular = false;
    for (int i = first; i <= last; i++) {
      if (std::abs(d_[i]) <= epsilon) d_[i] = 0;
      isSingular |= d_[i] == 0;
    }
    const auto record = [&](int i, Rotation fromRight, Rotation fromLeft) {
      if (right) right[i - first] = fromRight;
      if (left) left[i - first] = fromLeft;
    };
    if (isSingular) {
      sweepWithoutShift(first, last, record);
    } else {
      sweepWithShift(first, last, record);
    }
  }

 private:
  static constexpr double epsilon = std::numeric_limits<double>::epsilon();

  bool splitsAfter(int i) {
    if (std::abs(e_[i]) <= epsilon * std::max(1.0, 2 * (std::abs(d_[i]) + std::abs(d_[i + 1])))) e_[i] = 0;
    return e_[i] == 0;
  }

  // The rotation that makes x and y into `length` and 0.
  static Rotation zeroing(double x, double y, double& length) {
    length = std::sqrt(x * x + y * y);
    // The squares cannot overflow, but they can vanish. Eigen's way is safe from that, and takes longer.
    if (length > 1e-100) return {x / length, y / length};
    Eigen::JacobiRotation<double> rotation;
    rotation.makeGivens(x, y, &length);
    return {rotation.c(), -rotation.s()};
  }

  static void rotate(Rotation by, double& x, double& y) {
    const double before = x;
    x = by.c * x + by.s * y;
    y = by.c * y - by.s * before;
  }

  // Demmel and Kahan's form, which moves a zero of the diagonal to the end, and splits it off, in one sweep.
  void sweepWithoutShift(int first, int last, auto record) {
    Rotation right{1, 0};
    Rotation left{1, 0};
    for (int i = first; i < last; i++) {
      double length = 0;
      right = zeroing(d_[i] * right.c, e_[i], length);
      if (i > first) e_[i - 1] = left.s * length;
      left = zeroing(left.c * length, d_[i + 1] * right.s, d_[i]);
      record(i, right, left);
    }
    const double corner = d_[last] * right.c;
    d_[last] = corner * left.c;
    e_[last - 1] = corner * left.s;
  }

  // The lesser singular value of the 2 × 2 block that ends at `last`.
  double shiftAt(int last) const {
    const double above = std::abs(d_[last - 1]);
    const double below = std::abs(d_[last]);
    return 2 * above * below / (std::hypot(above + below, e_[last - 1]) + std::hypot(above - below, e_[last - 1]));
  }

  void sweepWithShift(int first, int last, auto record) {
    const double shift = shiftAt(last);
    double lead = (d_[first] - shift) * (d_[first] + shift);
    double bulge = d_[first] * e_[first];
    for (int i = first; i < last; i++) {
      double length = 0;
      const Rotation right = zeroing(lead, bulge, length);
      if (i > first) e_[i - 1] = length;
      rotate(right, d_[i], e_[i]);
      bulge = 0;
      rotate(right, bulge, d_[i + 1]);
      const Rotation left = zeroing(d_[i], bulge, length);
      d_[i] = length;
      rotate(left, e_[i], d_[i + 1]);
      bulge = 0;
      if (i + 1 < last) rotate(left, bulge, e_[i + 1]);
      lead = e_[i];
      record(i, right, left);
    }
  }

  double* d_;
  double* e_;
  int last_;
};
