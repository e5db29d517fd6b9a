#pragma once

#include <glm/mat4x4.hpp>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "render/gl/gl.hpp"

namespace oz::render {

// The setters act on the program in use, and ignore a uniform that it does not have.
class Program {
 public:
  explicit Program(GLuint name) : name_{name} {}
  ~Program() { glDeleteProgram(name_); }
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  void use() const { glUseProgram(name_); }
  void set(const char* uniform, int value) { glUniform1i(place(uniform), value); }
  void set(const char* uniform, float value) { glUniform1f(place(uniform), value); }
  void set(const char* uniform, Vec2 value) { glUniform2fv(place(uniform), 1, &value.x); }
  void set(const char* uniform, Vec3 value) { glUniform3fv(place(uniform), 1, &value.x); }
  void set(const char* uniform, Vec4 value) { glUniform4fv(place(uniform), 1, &value.x); }
  void set(const char* uniform, std::span<const Vec4> values);
  void set(const char* uniform, const glm::mat4& value);

 private:
  GLint place(std::string_view uniform);

  GLuint name_;
  std::map<std::string_view, GLint> places_;  // names are literals
};

// Two files of the shader folder, and the macros, split by spaces, that pick a variant.
struct ShaderKey {
  std::string_view vertex;
  std::string_view fragment;
  std::string macros;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads a defaulted comparison.
  auto operator<=>(const ShaderKey&) const = default;
};

// Compiles each program when it is first asked for.
class Shaders {
 public:
  explicit Shaders(Path folder) : folder_{std::move(folder)} {}

  // In use on return. Null for one that has never compiled.
  Program* use(const ShaderKey& key);
  bool reloadChanged();
  std::vector<std::string> takeMessages() { return std::exchange(messages_, {}); }

 private:
  Result<std::string> source(std::string_view name, int depth);
  Result<void> attach(GLuint program, GLenum stage, std::string_view name, std::string_view macros);
  void build(const ShaderKey& key, std::unique_ptr<Program>& program);

  Path folder_;
  std::map<ShaderKey, std::unique_ptr<Program>> programs_;
  std::map<Path, std::optional<std::string>> stamps_;
  std::vector<std::string> messages_;
};

}  // namespace oz::render
