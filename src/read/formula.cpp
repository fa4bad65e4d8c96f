#include "read/formula.hpp"

#include <fmt/core.h>
#include <muParser.h>

#include <numbers>

#include "base/words.hpp"

namespace limn {

std::function<double(double, double)> formula_in(const Value& value, const std::string& first,
                                                 const std::string& second) {
  struct Machine {
    mu::Parser parser;
    double first = 0;
    double second = 0;
  };
  const auto machine = std::make_shared<Machine>();
  const std::string text(value.text());
  const auto fail = [&](std::string_view cause) {
    const std::string variables =
        fmt::format("{}{}{}{}", first, first.empty() ? "" : ", ", second, second.empty() ? "" : ", ");
    value.fail(fmt::format(
        "{} is not a formula: {}; use {}pi, e, + - * / ^ and functions such as sin(), and in {{ }} put it in quotes",
        in_quotes(text), cause, variables));
  };
  try {
    mu::Parser& parser = machine->parser;
    parser.DefineConst("pi", std::numbers::pi);
    parser.DefineConst("e", std::numbers::e);
    if (!first.empty()) parser.DefineVar(first, &machine->first);
    if (!second.empty()) parser.DefineVar(second, &machine->second);
    parser.SetExpr(text);
    parser.Eval();
    if (parser.GetNumResults() != 1) fail("it has a comma outside brackets");
  } catch (const mu::ParserError& error) {
    fail(error.GetMsg().substr(0, std::min(error.GetMsg().find(" found at"), error.GetMsg().find(" at "))));
  }
  return [machine](double a, double b) {
    machine->first = a;
    machine->second = b;
    return machine->parser.Eval();
  };
}

}  // namespace limn
