#pragma once

#include <glad/gl.h>

#include <array>
#include <initializer_list>
#include <utility>

#include "assets/images/image.hpp"
#include "base/math.hpp"

// Owners of OpenGL objects. Each is made on first use, and must go on the context's thread.
namespace oz::render {

enum class GlKind : std::uint8_t {
  Buffer,
  VertexArray,
  Texture,
  Sampler,
  Framebuffer,
  Renderbuffer
};

GLuint makeGlName(GlKind kind);
void deleteGlName(GlKind kind, GLuint name);

template <GlKind Kind>
class GlName {
 public:
  GlName() = default;
  ~GlName() {
    if (name_ != 0) deleteGlName(Kind, name_);
  }
  GlName(GlName&& other) noexcept : name_{std::exchange(other.name_, 0)} {}
  GlName& operator=(GlName&& other) noexcept {
    std::swap(name_, other.name_);
    return *this;
  }

  bool exists() const { return name_ != 0; }
  GLuint get() {
    if (name_ == 0) name_ = makeGlName(Kind);
    return name_;
  }

 private:
  GLuint name_ = 0;
};

// Numbered in the order given. Whole types are read as fractions.
struct Attribute {
  GLint components = 0;
  GLenum type = GL_FLOAT;
  std::size_t offset = 0;
};

class VertexBuffer {
 public:
  VertexBuffer(std::size_t stride, std::initializer_list<Attribute> layout)
      : stride_{stride}, layout_{layout} {}

  // Counts are in vertices.
  void assign(const void* vertices, std::size_t count);
  // Grows as needed, and keeps what it holds.
  void write(std::size_t first, const void* vertices, std::size_t count);
  std::size_t capacity() const { return capacity_; }
  void bind() { glBindVertexArray(array_.get()); }

 private:
  void describeLayout();

  std::size_t stride_;
  std::vector<Attribute> layout_;
  std::size_t capacity_ = 0;
  GlName<GlKind::Buffer> buffer_;
  GlName<GlKind::VertexArray> array_;
};

// It may be made on any thread: the texels wait here until the first use.
class Texture {
 public:
  explicit Texture(Image image);

  bool isOpaque() const { return opaque_; }
  GLuint name();

 private:
  Image waiting_;
  bool opaque_ = true;
  GlName<GlKind::Texture> name_;
};

enum class Sampling : std::uint8_t {
  Nearest,    // the game's, for brushes and the sky
  Trilinear,  // the game's, for terrain
  Smooth,     // the best that the driver does cheaply
  Screen,     // bilinear and clamped, without mipmaps
};

class Samplers {
 public:
  Samplers();
  void bind(GLuint unit, GLuint texture, Sampling sampling);
  // Null stands for plain white.
  void bind(GLuint unit, Texture* texture, Sampling sampling);

 private:
  std::array<GlName<GlKind::Sampler>, 4> samplers_;
  Texture white_{blankImage(1, 1, {255, 255, 255})};
};

// llvmpipe and its like, where every pixel costs processor time.
bool isSoftwareDriver();

enum class Blend : std::uint8_t { Off, Alpha, Add };

struct DrawState {
  Blend blend = Blend::Off;
  bool writesDepth = true;
  bool culls = true;
  GLenum depthTest = GL_LEQUAL;
};
void apply(const DrawState& state);

}  // namespace oz::render
