// No package has RapidCheck for MinGW. This runs the same properties on random inputs, but does not shrink a failure.
#pragma once

#include <functional>
#include <iostream>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#define RC_ASSERT(...) ((__VA_ARGS__) ? void() : throw rc::Failure{#__VA_ARGS__})

namespace rc {

struct Failure {
  const char* expression;
};

inline std::mt19937_64 source;
/// The most elements in a container. It grows from one run of a property to the next.
inline std::size_t currentSize = 0;

template <class Value>
struct Gen {
  Value operator*() const { return make(currentSize); }
  std::function<Value(std::size_t size)> make;
};

namespace gen {

template <class Number>
Gen<Number> inRange(Number least, Number end) {
  return {[=](std::size_t) { return std::uniform_int_distribution<Number>(least, end - 1)(source); }};
}

template <class Container>
Gen<typename Container::value_type> elementOf(Container all) {
  return {[all](std::size_t) { return all[source() % all.size()]; }};
}

template <class Value, class... Values>
Gen<Value> element(Values... all) {
  return elementOf(std::vector<Value>{static_cast<Value>(all)...});
}

template <class Container, class Value>
Gen<Container> container(Gen<Value> each) {
  return {[each](std::size_t size) {
    Container made;
    for (std::size_t left = source() % (size + 1); left > 0; --left) made.push_back(each.make(size));
    return made;
  }};
}

template <class Value>
Gen<Value> resize(std::size_t size, Gen<Value> inner) {
  return {[=](std::size_t) { return inner.make(size); }};
}

template <class Value>
Gen<Value> scale(double factor, Gen<Value> inner) {
  return {[=](std::size_t size) { return inner.make(static_cast<std::size_t>(static_cast<double>(size) * factor)); }};
}

template <class Value>
Gen<Value> arbitrary() {
  if constexpr (std::is_integral_v<Value>) {
    return {[](std::size_t) { return static_cast<Value>(std::is_same_v<Value, bool> ? source() % 2 : source()); }};
  } else {
    return container<Value>(arbitrary<typename Value::value_type>());
  }
}

}  // namespace gen

template <class... Inputs>
bool checkAtEachSize(const std::function<void(Inputs...)>& property) try {
  for (currentSize = 0; currentSize <= 100; currentSize += 2) property(*gen::arbitrary<std::decay_t<Inputs>>()...);
  return true;
} catch (const Failure& failure) {
  std::cerr << "At size " << currentSize << " this is false: " << failure.expression << '\n';
  return false;
}

template <class Property>
bool check(Property property) {
  return checkAtEachSize(std::function(property));
}

}  // namespace rc
