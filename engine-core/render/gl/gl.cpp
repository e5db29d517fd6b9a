#include "render/gl/gl.hpp"

#include <algorithm>
#include <string_view>

#include "base/text.hpp"

namespace oz::render {
namespace {

constexpr GLenum kMaxAnisotropy = 0x84FE;

bool hasGlExtension(std::string_view name) {
  GLint count = 0;
  glGetIntegerv(GL_NUM_EXTENSIONS, &count);
  for (GLint index = 0; index < count; ++index) {
    if (name == reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, index))) return true;
  }
  return false;
}

}  // namespace

GLuint makeGlName(GlKind kind) {
  const std::array makers{glGenBuffers,  glGenVertexArrays, glGenTextures,
                          glGenSamplers, glGenFramebuffers, glGenRenderbuffers};
  GLuint name = 0;
  makers[static_cast<std::size_t>(kind)](1, &name);
  return name;
}

void deleteGlName(GlKind kind, GLuint name) {
  const std::array deleters{glDeleteBuffers,  glDeleteVertexArrays, glDeleteTextures,
                            glDeleteSamplers, glDeleteFramebuffers, glDeleteRenderbuffers};
  deleters[static_cast<std::size_t>(kind)](1, &name);
}

void VertexBuffer::describeLayout() {
  bind();
  for (GLuint index = 0; index < layout_.size(); ++index) {
    const Attribute& attribute = layout_[index];
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
    const auto* offset = reinterpret_cast<const void*>(attribute.offset);
    glEnableVertexAttribArray(index);
    glVertexAttribPointer(index, attribute.components, attribute.type, attribute.type != GL_FLOAT,
                          static_cast<GLsizei>(stride_), offset);
  }
}

void VertexBuffer::assign(const void* vertices, std::size_t count) {
  const bool isNew = !buffer_.exists();
  glBindBuffer(GL_ARRAY_BUFFER, buffer_.get());
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(count * stride_), vertices,
               GL_DYNAMIC_DRAW);
  capacity_ = count;
  if (isNew) describeLayout();
}

void VertexBuffer::write(std::size_t first, const void* vertices, std::size_t count) {
  if (count == 0) return;
  if (first + count > capacity_) {
    GlName<GlKind::Buffer> old = std::move(buffer_);
    const std::size_t kept = capacity_;
    assign(nullptr, (first + count) * 5 / 4 + 1024);
    if (kept > 0) {
      glBindBuffer(GL_COPY_READ_BUFFER, old.get());
      glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_ARRAY_BUFFER, 0, 0,
                          static_cast<GLsizeiptr>(kept * stride_));
    }
  }
  glBindBuffer(GL_ARRAY_BUFFER, buffer_.get());
  glBufferSubData(GL_ARRAY_BUFFER, static_cast<GLintptr>(first * stride_),
                  static_cast<GLsizeiptr>(count * stride_), vertices);
}

Texture::Texture(Image image)
    : waiting_{std::move(image)}, opaque_{std::ranges::all_of(waiting_.texels, [](Texel texel) {
        return texel.a == 255;
      })} {}

GLuint Texture::name() {
  if (name_.exists()) return name_.get();
  glBindTexture(GL_TEXTURE_2D, name_.get());
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, waiting_.width, waiting_.height, 0, GL_RGBA,
               GL_UNSIGNED_BYTE, waiting_.texels.data());
  glGenerateMipmap(GL_TEXTURE_2D);
  // For those who bind no sampler, as Dear ImGui.
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  waiting_ = {};
  return name_.get();
}

Samplers::Samplers() {
  const bool software = isSoftwareDriver();
  const auto set = [&](Sampling sampling, GLint shrinking, GLint growing, GLint wrap) {
    const GLuint name = samplers_[static_cast<std::size_t>(sampling)].get();
    glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER, shrinking);
    glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, growing);
    glSamplerParameteri(name, GL_TEXTURE_WRAP_S, wrap);
    glSamplerParameteri(name, GL_TEXTURE_WRAP_T, wrap);
    return name;
  };
  set(Sampling::Nearest, GL_NEAREST, GL_NEAREST, GL_REPEAT);
  set(Sampling::Trilinear, GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR, GL_REPEAT);
  set(Sampling::Screen, GL_LINEAR, GL_LINEAR, GL_CLAMP_TO_EDGE);
  const GLuint smooth =
      set(Sampling::Smooth, software ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_LINEAR,
          GL_LINEAR, GL_REPEAT);
  if (!software && hasGlExtension("GL_EXT_texture_filter_anisotropic")) {
    glSamplerParameterf(smooth, kMaxAnisotropy, 8);
  }
}

void Samplers::bind(GLuint unit, GLuint texture, Sampling sampling) {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, texture);
  glBindSampler(unit, samplers_[static_cast<std::size_t>(sampling)].get());
}

void Samplers::bind(GLuint unit, Texture* texture, Sampling sampling) {
  // A first use binds the texture to the active unit.
  glActiveTexture(GL_TEXTURE0 + unit);
  if (texture == nullptr) {
    bind(unit, white_.name(), Sampling::Nearest);
  } else {
    bind(unit, texture->name(), sampling);
  }
}

bool isSoftwareDriver() {
  const std::string_view name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  return containsIgnoringCase(name, "llvmpipe") || containsIgnoringCase(name, "soft") ||
         containsIgnoringCase(name, "swiftshader");
}

void apply(const DrawState& state) {
  const auto enable = [](GLenum what, bool on) { on ? glEnable(what) : glDisable(what); };
  enable(GL_BLEND, state.blend != Blend::Off);
  glBlendEquation(GL_FUNC_ADD);
  glBlendFunc(GL_SRC_ALPHA, state.blend == Blend::Add ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
  enable(GL_CULL_FACE, state.culls);
  enable(GL_DEPTH_TEST, state.depthTest != GL_ALWAYS);
  glDepthFunc(state.depthTest);
  glDepthMask(state.writesDepth ? GL_TRUE : GL_FALSE);
}

}  // namespace oz::render
