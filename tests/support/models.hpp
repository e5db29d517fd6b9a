#pragma once

#include <string>

namespace oz::test {

// A glTF model of one upright triangle, 2 wide and 2 high, that a node lifts by 1. Its buffer is
// the file triangle.bin.
inline std::string triangleGltf() {
  return R"({"asset": {"version": "2.0"},
    "nodes": [{"children": [1], "translation": [0, 1, 0]}, {"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
    "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "buffers": [{"uri": "triangle.bin", "byteLength": 36}]})";
}

inline std::string triangleBuffer() {
  const float corners[] = {0, 0, 0, 2, 0, 0, 0, 2, 0};
  return {reinterpret_cast<const char*>(corners), sizeof corners};
}

}  // namespace oz::test
