#include "format/ozls/script.hpp"
#include "fuzz/targets/targets.hpp"
#include "support/catch.hpp"

// Each kind of fault that a fuzzer has found, cut down to a few bytes.
namespace oz::test {

TEST_CASE("a brace that closes one in a comment leaves a script's depth at 0") {
  const std::string text = "entity \"a\" : event { actions { on_enter {\n# {\n}\nsay hello\n} } }";
  CHECK_NOTHROW(fuzz::script(text));
  CHECK(readScript(text).action("on_enter")->commands.back().depth == 0);
}

}  // namespace oz::test
