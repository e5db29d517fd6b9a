#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <optional>

// All positions are in the file's axes: x and y level, z up, left-handed on screen.
// The game computes in floats. Edits compute in doubles, so that they write clean decimals.
namespace oz {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using DVec2 = glm::dvec2;
using DVec3 = glm::dvec3;

// Lengths that differ by less than this are the same to a mapper.
inline constexpr float kLengthTolerance = 0.005F;

// An axis-aligned box.
struct Aabb {
  Vec3 min{0};
  Vec3 max{0};

  Vec3 centre() const { return (min + max) * 0.5F; }
  Vec3 size() const { return max - min; }
  float volume() const { return size().x * size().y * size().z; }
  bool operator==(const Aabb&) const = default;
};

inline Aabb boxBetween(Vec3 a, Vec3 b) {
  return {glm::min(a, b), glm::max(a, b)};
}

inline Aabb boxAround(Vec3 centre, Vec3 halfSize) {
  return {centre - halfSize, centre + halfSize};
}

inline Aabb merged(const Aabb& a, const Aabb& b) {
  return {glm::min(a.min, b.min), glm::max(a.max, b.max)};
}

inline Aabb grown(const Aabb& box, Vec3 margin) {
  return {box.min - margin, box.max + margin};
}

// Shared faces and edges count.
inline bool touches(const Aabb& a, const Aabb& b) {
  return a.min.x <= b.max.x && a.max.x >= b.min.x && a.min.y <= b.max.y && a.max.y >= b.min.y &&
         a.min.z <= b.max.z && a.max.z >= b.min.z;
}

// Shared faces and edges do not count.
inline bool overlaps(const Aabb& a, const Aabb& b) {
  return a.min.x < b.max.x && a.max.x > b.min.x && a.min.y < b.max.y && a.max.y > b.min.y &&
         a.min.z < b.max.z && a.max.z > b.min.z;
}

// Faces may coincide.
inline bool contains(const Aabb& outer, const Aabb& inner) {
  return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.min.z <= inner.min.z &&
         outer.max.x >= inner.max.x && outer.max.y >= inner.max.y && outer.max.z >= inner.max.z;
}

inline bool contains(const Aabb& box, Vec3 point) {
  return contains(box, Aabb{point, point});
}

struct Ray {
  Vec3 origin{0};
  Vec3 direction{0, 0, -1};  // of length 1

  Vec3 at(float distance) const { return origin + direction * distance; }
};

// How far along the ray the box begins; 0 when the ray starts inside it.
std::optional<float> entryDistance(const Ray& ray, const Aabb& box);

// Turns about the vertical as a brush's `rot` does: 90 takes +x to -y. Quarter turns are exact.
DVec3 turned(DVec3 local, double degrees);
Vec3 turned(Vec3 local, float degrees);

// Where a player or camera looks: yaw 0 is along -y, 90 along +x. Degrees.
Vec3 lookDirection(float yaw, float pitch = 0);

}  // namespace oz
