#include "render/gl/target.hpp"

#include <algorithm>

#include "render/gl/target_buffers.hpp"

namespace oz::render {
namespace {

constexpr GLsizei kSamples = 4;

void makeStorage(GLuint renderbuffer, GLenum format, glm::ivec2 size) {
  glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, kSamples, format, size.x, size.y);
}

bool framebufferIsComplete() {
  return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

}  // namespace

bool TargetBuffers::Layer::ensure(glm::ivec2 wanted, GLuint depth) {
  if (size == wanted) return true;
  glBindTexture(GL_TEXTURE_2D, colour.get());
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, wanted.x, wanted.y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.get());
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, colour.get(), 0);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth, 0);
  size = framebufferIsComplete() ? wanted : glm::ivec2{0};
  return size == wanted;
}

void TargetBuffers::Layer::bind() {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.get());
  glViewport(0, 0, size.x, size.y);
}

bool TargetBuffers::bindMultisampled() {
  const bool isNew = !sampled.exists();
  glBindFramebuffer(GL_FRAMEBUFFER, sampled.get());
  glViewport(0, 0, picture.size.x, picture.size.y);
  if (isNew) {
    makeStorage(sampledColour.get(), GL_RGB8, picture.size);
    makeStorage(sampledDepth.get(), GL_DEPTH_COMPONENT24, picture.size);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                              sampledColour.get());
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                              sampledDepth.get());
  }
  return framebufferIsComplete();
}

void TargetBuffers::resolveMultisampled() {
  const glm::ivec2 size = picture.size;
  glBindFramebuffer(GL_READ_FRAMEBUFFER, sampled.get());
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, picture.framebuffer.get());
  glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y,
                    GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST);
}

void TargetBuffers::bindColourAlone() {
  const bool isNew = !colourAlone.exists();
  glBindFramebuffer(GL_FRAMEBUFFER, colourAlone.get());
  if (!isNew) return;
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, picture.colour.get(),
                         0);
}

Target::Target(int width, int height) {
  resize(width, height);
}
Target::~Target() = default;
Target::Target(Target&& other) noexcept = default;
Target& Target::operator=(Target&& other) noexcept = default;

void Target::resize(int width, int height) {
  width_ = std::max(width, 0);
  height_ = std::max(height, 0);
}

unsigned Target::texture() const {
  return buffers_ ? buffers_->picture.colour.get() : 0;
}

TargetBuffers* Target::buffers() {
  const glm::ivec2 size{width_, height_};
  if (width_ == 0 || height_ == 0) return nullptr;
  if (buffers_ && buffers_->picture.size == size) return buffers_.get();
  auto fresh = std::make_unique<TargetBuffers>();
  // The name stays, since a panel may have taken it already for this frame.
  if (buffers_) fresh->picture.colour = std::move(buffers_->picture.colour);
  buffers_ = std::move(fresh);
  glBindTexture(GL_TEXTURE_2D, buffers_->depth.get());
  glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, size.x, size.y, 0, GL_DEPTH_COMPONENT,
               GL_UNSIGNED_INT, nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  if (!buffers_->picture.ensure(size, buffers_->depth.get())) buffers_.reset();
  return buffers_.get();
}

Image Target::readPixels() const {
  if (!buffers_) return {};
  Image image = blankImage(buffers_->picture.size.x, buffers_->picture.size.y);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, buffers_->picture.framebuffer.get());
  glReadPixels(0, 0, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE, image.texels.data());
  glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
  for (int y = 0; y < image.height / 2; ++y) {
    Texel* row = &image.at(0, y);
    std::swap_ranges(row, row + image.width, &image.at(0, image.height - 1 - y));
  }
  return image;
}

}  // namespace oz::render
