#include <cmath>
#include "assets/images/dds.hpp"
#include "format/ozls/events.hpp"
#include "format/ozls/interpreter.hpp"
#include "format/ozls/script.hpp"
#include "format/package/package.hpp"
#include "fuzz/targets/targets.hpp"

namespace oz::fuzz {

namespace {

// One memory goes through them all, and twice, so that values can grow.
void runActions(const Script& script, std::string_view bytes) {
  const WorldFlags flags{{"a", 1}};
  const NamedStats stats{{"health", 100}};
  ScriptMemory memory;
  for (const Program& program : compileActions(script, bytes)) {
    for (const Instruction& instruction : program.instructions) {
      expect(instruction.target <= program.instructions.size(), "a jump stays in its action");
      expect(instruction.condition.range.end <= bytes.size(), "a condition lies in the file");
    }
    for (const int limit : {kEventLineLimit, kDirectLineLimit}) {
      const Effects effects = runProgram(program, memory, {&flags, &stats, &stats}, limit);
      expect(std::ssize(effects.ran) + std::ssize(effects.skipped) <= limit,
             "a run keeps to its limit");
      for (const NamedChange& change : effects.stats)
        expect(std::isfinite(change.value), "an amount is finite");
    }
  }
  for (const auto& [name, variable] : memory.variables)
    expect(std::isfinite(variable.value), "a variable is finite");
}

}  // namespace

// Edits splice at these ranges, so each must lie in the file.
void script(std::string_view bytes) {
  const Script read = readScript(bytes);
  const auto expectInFile = [&](ByteRange range) {
    expect(range.begin <= range.end && range.end <= bytes.size(), "a range lies in the file");
  };
  for (const ByteRange range : {read.nameRange, read.body, read.statsBody.value_or(ByteRange{}),
                                read.actionsBody.value_or(ByteRange{})}) {
    expectInFile(range);
  }
  for (const auto* values : {&read.fields, &read.stats}) {
    for (const ScriptValue& value : *values) {
      expectInFile(value.keyRange);
      expectInFile(value.valueRange);
    }
  }
  for (const ScriptAction& action : read.actions) {
    expectInFile(action.range);
    expectInFile(action.body);
    for (const ScriptCommand& command : action.commands) {
      expectInFile(command.range);
      expect(!command.words.empty() && command.depth >= 0, "a command has words and a depth");
      expect(command.wordRanges.size() == command.words.size(), "each word has its range");
      for (const ByteRange range : command.wordRanges) expectInFile(range);
    }
  }
  for (const ScriptLoss& loss : read.losses) expectInFile(loss.range);
  expect(read.loads || !read.losses.empty(), "a lost script says why");
  runActions(read, bytes);
}

void package(std::string_view bytes) {
  const Result<PackageFiles> files = readPackage(bytes);
  if (!files) return;
  const Path folder = "unpacked";
  for (const auto& entry : *files) {
    const Path file = (folder / pathFromText(entry.first)).lexically_normal();
    expect(*file.begin() == folder, "an entry stays in its folder");
  }
  const Result<std::string> written = writePackage(*files);
  expect(written && *readPackage(*written) == *files, "what was read can be written and read");
}

void dds(std::string_view bytes) {
  const Result<Image> image = decodeDds(bytes);
  if (!image) return;
  expect(image->width > 0 && image->height > 0 &&
             std::ssize(image->texels) == std::int64_t{image->width} * image->height,
         "an image has all its texels");
}

}  // namespace oz::fuzz
