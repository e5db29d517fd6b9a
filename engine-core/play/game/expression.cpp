#include "play/game/expression.hpp"

#include <array>
#include <cmath>

#include "base/text.hpp"
#include "format/numbers.hpp"

namespace oz::play {
namespace {

constexpr int kDeepestNesting = 32;

struct Operator {
  std::string_view sign;
  int binding;
  float (*apply)(float, float);
};

float truth(bool holds) {
  return holds ? 1 : 0;
}

// A sign comes before any that it begins with.
constexpr std::array kOperators{
    Operator{"||", 1, [](float a, float b) { return truth(a != 0 || b != 0); }},
    Operator{"&&", 2, [](float a, float b) { return truth(a != 0 && b != 0); }},
    Operator{"==", 3, [](float a, float b) { return truth(a == b); }},
    Operator{"!=", 3, [](float a, float b) { return truth(a != b); }},
    Operator{"<=", 3, [](float a, float b) { return truth(a <= b); }},
    Operator{">=", 3, [](float a, float b) { return truth(a >= b); }},
    Operator{"<", 3, [](float a, float b) { return truth(a < b); }},
    Operator{">", 3, [](float a, float b) { return truth(a > b); }},
    Operator{"+", 4, [](float a, float b) { return a + b; }},
    Operator{"-", 4, [](float a, float b) { return a - b; }},
    Operator{"*", 5, [](float a, float b) { return a * b; }},
    Operator{"/", 5, [](float a, float b) { return a / b; }},
};

struct Evaluator {
  std::string_view rest;
  const VariableLookup& variable;

  bool take(std::string_view sign) {
    rest = trim(rest);
    if (!rest.starts_with(sign)) return false;
    rest.remove_prefix(sign.size());
    return true;
  }

  std::optional<float> operand(int depth) {
    if (take("(")) {
      const std::optional<float> inner = chain(0, depth + 1);
      return take(")") ? inner : std::nullopt;
    }
    if (take("$")) {
      const std::string_view name = rest.substr(0, rest.find_first_of(" \t()+-*/<>=!&|"));
      rest.remove_prefix(name.size());
      return variable(name);
    }
    const std::optional<LeadingNumber> number = leadingNumber(rest);
    if (!number) return std::nullopt;
    rest.remove_prefix(number->length);
    return number->value;
  }

  const Operator* takeOperator(int weakest) {
    for (const Operator& each : kOperators) {
      if (each.binding > weakest && take(each.sign)) return &each;
    }
    return nullptr;
  }

  std::optional<float> chain(int weakest, int depth) {
    std::optional<float> value = depth > kDeepestNesting ? std::nullopt : operand(depth);
    while (const Operator* next = value ? takeOperator(weakest) : nullptr) {
      const std::optional<float> right = chain(next->binding, depth);
      value = right ? std::optional{next->apply(*value, *right)} : std::nullopt;
    }
    return value;
  }
};

}  // namespace

std::optional<float> evaluate(std::string_view text, const VariableLookup& variable) {
  Evaluator evaluator{text, variable};
  const std::optional<float> value = evaluator.chain(0, 0);
  if (!value || !std::isfinite(*value) || !trim(evaluator.rest).empty()) return std::nullopt;
  return value;
}

}  // namespace oz::play
