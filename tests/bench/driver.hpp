#pragma once

#include <glad/gl.h>

namespace oz::render {

// Leaves our own time: the calls that make the driver shade pixels do nothing. Making a renderer
// loads the real ones again.
inline void skipDrawCalls() {
  glad_glMultiDrawArrays = [](GLenum, const GLint*, const GLsizei*, GLsizei) {};
  glad_glMultiDrawElementsBaseVertex = [](GLenum, const GLsizei*, GLenum, const void* const*,
                                          GLsizei, const GLint*) {};
  glad_glDrawArrays = [](GLenum, GLint, GLsizei) {};
  glad_glClear = [](GLbitfield) {};
}

}  // namespace oz::render
