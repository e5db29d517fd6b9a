#include "tools/typed_sum.hpp"

#include <cmath>

#include "base/text.hpp"
#include "format/numbers.hpp"

namespace oz::editor {

std::optional<double> typedSum(std::string_view typed) {
  const std::string text = replaceAll(replaceAll(typed, ",", "."), "−", "-");
  std::string_view rest = trim(text);
  double sum = 0;
  double term = 0;
  char operation = '+';
  while (true) {
    const std::optional<LeadingNumber> number = leadingNumber(rest);
    if (!number) return std::nullopt;
    const double value = decimal(number->value);
    if (operation == '*' || operation == '/') {
      term = operation == '*' ? term * value : term / value;
    } else {
      sum += term;
      term = operation == '+' ? value : -value;
    }
    rest = trim(rest.substr(number->length));
    if (rest.empty()) break;
    operation = rest.front();
    if (std::string_view{"+-*/"}.find(operation) == rest.npos) return std::nullopt;
    rest = trim(rest.substr(1));
  }
  return std::isfinite(sum + term) ? std::optional{sum + term} : std::nullopt;
}

}  // namespace oz::editor
