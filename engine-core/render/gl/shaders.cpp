#include "render/gl/shaders.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "assets/sources/file_source.hpp"
#include "base/text.hpp"

namespace oz::render {
namespace {

constexpr int kDeepestInclude = 4;
constexpr std::string_view kInclude = "#include ";

std::string infoLog(GLuint name, PFNGLGETSHADERINFOLOGPROC read) {
  std::string log(2048, '\0');
  GLsizei length = 0;
  read(name, static_cast<GLsizei>(log.size()), &length, log.data());
  log.resize(length);
  return std::string{trim(log)};
}

}  // namespace

GLint Program::place(std::string_view uniform) {
  const auto [entry, isNew] = places_.try_emplace(uniform);
  if (isNew) entry->second = glGetUniformLocation(name_, uniform.data());
  return entry->second;
}

void Program::set(const char* uniform, std::span<const Vec4> values) {
  if (values.empty()) return;
  glUniform4fv(place(uniform), static_cast<GLsizei>(values.size()), &values.front().x);
}

void Program::set(const char* uniform, const glm::mat4& value) {
  glUniformMatrix4fv(place(uniform), 1, GL_FALSE, &value[0].x);
}

Result<std::string> Shaders::source(std::string_view name, int depth) {
  const Path file = folder_ / pathFromText(name);
  if (depth > kDeepestInclude) return Error{pathText(file) + ": includes are nested too deeply"};
  stamps_.try_emplace(file, diskFiles()->stamp(file));
  const Result<std::string> text = readFile(file);
  if (!text) return text.error();
  std::string expanded = "#line 1\n";
  int number = 0;
  for (const std::string_view line : split(*text, '\n')) {
    ++number;
    if (!line.starts_with(kInclude)) {
      expanded.append(line).push_back('\n');
      continue;
    }
    const Result<std::string> part =
        source(unquoted(trim(line.substr(kInclude.size()))), depth + 1);
    if (!part) return part.error();
    expanded += fmt::format("{}#line {}\n", *part, number + 1);
  }
  return expanded;
}

Result<void> Shaders::attach(GLuint program, GLenum stage, std::string_view name,
                             std::string_view macros) {
  const Result<std::string> body = source(name, 0);
  if (!body) return body.error();
  std::string text = "#version 330 core\n";
  for (const std::string_view macro : splitAtSpaces(macros))
    text += fmt::format("#define {}\n", macro);
  text += *body;
  const GLuint shader = glCreateShader(stage);
  const char* start = text.c_str();
  glShaderSource(shader, 1, &start, nullptr);
  glCompileShader(shader);
  GLint compiled = 0;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  const std::string log = infoLog(shader, glGetShaderInfoLog);
  glAttachShader(program, shader);
  glDeleteShader(shader);
  if (compiled == 0) return Error{fmt::format("shaders/{}: {}", name, log)};
  return {};
}

void Shaders::build(const ShaderKey& key, std::unique_ptr<Program>& program) {
  const GLuint name = glCreateProgram();
  auto fresh = std::make_unique<Program>(name);
  Result<void> built = attach(name, GL_VERTEX_SHADER, key.vertex, key.macros);
  if (built) built = attach(name, GL_FRAGMENT_SHADER, key.fragment, key.macros);
  if (built) {
    glLinkProgram(name);
    GLint linked = 0;
    glGetProgramiv(name, GL_LINK_STATUS, &linked);
    if (linked == 0) {
      built =
          Error{fmt::format("shaders/{}: {}", key.fragment, infoLog(name, glGetProgramInfoLog))};
    }
  }
  if (built) {
    program = std::move(fresh);
  } else if (std::ranges::find(messages_, built.error().message) == messages_.end()) {
    messages_.push_back(built.error().message);
  }
}

Program* Shaders::use(const ShaderKey& key) {
  const auto [entry, isNew] = programs_.try_emplace(key);
  if (isNew) build(key, entry->second);
  if (entry->second) entry->second->use();
  return entry->second.get();
}

bool Shaders::reloadChanged() {
  const FileSourcePtr disk = diskFiles();
  const auto isSame = [&](const auto& entry) { return disk->stamp(entry.first) == entry.second; };
  if (std::ranges::all_of(stamps_, isSame)) return false;
  stamps_.clear();
  for (auto& [key, program] : programs_) build(key, program);
  return true;
}

}  // namespace oz::render
