#include "play/player/player.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/limits.hpp"

namespace oz::play {
namespace {

constexpr float kStanceRate = 10;
constexpr float kGravityEaseSeconds = 0.3F;
constexpr float kGravityChange = 0.01F;
constexpr float kBobLeastSpeed = 0.5F;
constexpr float kBobRate = 1.8F;
constexpr float kBobHeight = 0.05F;
constexpr float kBobMostFactor = 1.4F;
constexpr float kBobSprintFactor = 0.65F;
constexpr float kHalfViewHeight = 0.57735F;  // tan 30 degrees
constexpr float kHalfViewWidth = kHalfViewHeight * 16 / 9;
constexpr float kLedgeNudge = 0.1F;
constexpr float kNoClipSpeedFactor = 2;

bool isSprinting(const Keys& keys) {
  return keys.sprint && !keys.crouch;
}

float balance(bool more, bool less) {
  return static_cast<float>(static_cast<int>(more) - static_cast<int>(less));
}

Vec3 rightOf(float yaw) {
  return {std::cos(glm::radians(yaw)), std::sin(glm::radians(yaw)), 0};
}

Vec2 walkOf(const Profile& profile, const Input& input) {
  const float ahead = balance(input.keys.forward, input.keys.back);
  const float aside = balance(input.keys.right, input.keys.left);
  if (ahead == 0 && aside == 0) return Vec2{0};
  const Vec2 right = rightOf(input.yaw);
  const Vec2 forward{right.y, -right.x};
  return glm::normalize(forward * ahead + right * aside) * stride(profile, input.keys);
}

bool isOutOfView(const Aabb& box, Vec3 eye, const Input& input) {
  const Vec3 ahead = lookDirection(input.yaw, input.pitch);
  const Vec3 right = rightOf(input.yaw);
  const Vec3 up = glm::cross(ahead, right);
  const std::array inward{ahead, ahead * kHalfViewWidth + right, ahead * kHalfViewWidth - right,
                          ahead * kHalfViewHeight + up, ahead * kHalfViewHeight - up};
  return std::any_of(inward.begin(), inward.end(), [&](Vec3 normal) {
    return glm::dot(normal, box.centre() - eye) + glm::dot(glm::abs(normal), box.size()) / 2 < 0;
  });
}

// One pass through the game's steps, for a given level move.
class Ticker {
 public:
  Ticker(const Course& course, const Movement& movement, const Input& input, const Player& before)
      : course_{course}, profile_{course.profile()}, movement_{movement}, input_{input} {
    for (const Solid& box : course.solids().quantum()) {
      Aabb column = bodyAt(profile_, before.feet());
      column.min.z += profile_.stepHeight;
      const bool inside = overlaps(column, box.box);
      const bool buried = inside && (before.passingThrough == box.item ||
                                     contains(box.box, Vec3{before.position, box.top()}));
      if (!buried && isOutOfView(box.box, before.eye(), input)) {
        quantum_.push_back(box);
      } else if (inside) {
        passingThrough_ = box.item;
      }
    }
  }

  // `holdFeet` keeps the feet at their height, which the game never does.
  std::optional<Solid> run(Player& player, Vec2 move, bool holdFeet = false) const {
    const Vec3 before = player.eye();
    const float feetBefore = player.feet().z;
    player.eyeHeight = nextEyeHeight(profile_, player.eyeHeight, input_.keys.crouch);
    player.position += move;
    player.passingThrough = passingThrough_;
    easeGravity(player);
    moveVertically(player);
    if (holdFeet) {
      player.eyeLevel = feetBefore + player.eyeHeight;
      player.verticalSpeed = std::min(player.verticalSpeed, 0.0F) / 2;
    }
    const std::optional<Solid> blocker = blockerOf(player);
    if (player.zone.medium != Medium::Ladder) findGround(player);
    if (movement_.headBob && !holdFeet) bobHead(player);
    player.body = bodyAt(profile_, player.feet());
    player.zone = course_.volumeAt(player.body);
    if (blocker) {
      player.position = before;
      player.eyeLevel = before.z;
    }
    return blocker;
  }

  // The stored body against the present feet: that lag is why the player stops inside a wall.
  std::optional<Solid> blockerOf(const Player& player) const {
    const float stepTop = player.feet().z + profile_.stepHeight;
    for (const Solid& box : quantum_) {
      if (box.top() > stepTop && overlaps(box.box, player.body)) return box;
    }
    return course_.solids().blocker(player.body, stepTop);
  }

 private:
  static void easeGravity(Player& player) {
    EasedGravity& gravity = player.gravity;
    if (std::abs(player.zone.physics.gravity - gravity.goal) >= kGravityChange) {
      gravity = {gravity.value(), player.zone.physics.gravity, 0};
    }
    gravity.blend = std::min(gravity.blend + kTickSeconds / kGravityEaseSeconds, 1.0F);
  }

  void moveVertically(Player& player) const {
    const ZonePhysics& physics = player.zone.physics;
    const bool jump = input_.keys.jump && !player.jumpHeld;
    player.jumpHeld = input_.keys.jump;
    float& speed = player.verticalSpeed;
    if (player.zone.medium == Medium::Ladder) {
      speed = 0;
      player.grounded = false;
      player.eyeLevel +=
          physics.ladderSpeed * kTickSeconds * balance(input_.keys.forward, input_.keys.back);
      return;
    }
    const bool inWater = player.zone.medium == Medium::Water;
    if (jump && inWater) {
      speed = physics.swimUp;
    } else if (jump && player.grounded) {
      speed = physics.jump;
      player.grounded = false;
    }
    if (player.grounded) return;
    speed = inWater ? (speed - physics.waterGravity * kTickSeconds) * physics.waterDrag
                    : std::max(speed - player.gravity.value() * kTickSeconds, -physics.terminal);
    speed = std::clamp(speed, -limits::kCoordinate, limits::kCoordinate);
    player.eyeLevel += speed * kTickSeconds;
  }

  void findGround(Player& player) const {
    const float limit = player.feet().z + profile_.stepHeight;
    std::optional<Support> support = course_.solids().supportAt(player.position, limit);
    for (const Solid& box : quantum_) {
      const bool under = box.top() <= limit && contains(box.box, Vec3{player.position, box.top()});
      if (under && (!support || box.top() > support->height)) support = {box.top(), box.item};
    }
    player.grounded =
        support && player.eyeLevel <= (support->height + player.eyeHeight) + profile_.groundSnap;
    if (!player.grounded) return;
    player.eyeLevel = support->height + player.eyeHeight;
    player.verticalSpeed = 0;
  }

  void bobHead(Player& player) const {
    const float speed =
        glm::distance(player.position, player.bobPosition.value_or(player.position)) / kTickSeconds;
    player.bobPosition = player.position;
    if (!player.grounded || speed <= kBobLeastSpeed) return;
    player.bobPhase += kBobRate * speed * kTickSeconds;
    const float height = kBobHeight * std::min(speed / profile_.baseSpeed, kBobMostFactor) *
                         (isSprinting(input_.keys) ? kBobSprintFactor : 1);
    player.eyeLevel += height * std::sin(player.bobPhase);
  }

  const Course& course_;
  const Profile& profile_;
  const Movement& movement_;
  const Input& input_;
  std::vector<Solid> quantum_;  // those that are solid on this tick
  ItemId passingThrough_ = ItemId::None;
};

// Along the axis on which the body is least deep in the box.
Vec2 wayOffLedge(const Aabb& body, const Aabb& ledge) {
  const Vec2 up = ledge.max - body.min;
  const Vec2 down = body.max - ledge.min;
  const int axis = std::min(up.x, down.x) < std::min(up.y, down.y) ? 0 : 1;
  Vec2 way{0};
  way[axis] = up[axis] < down[axis] ? 1 : -1;
  return way;
}

// Takes the first of the game's own ticks that ends in the clear: the whole move, or a part of it.
std::optional<Solid> slide(const Ticker& ticker, Vec2 move, Player& player) {
  std::optional<Solid> met;
  const auto tryParts = [&](Vec2 whole, bool holdFeet) {
    const Vec2 longer = std::abs(whole.x) > std::abs(whole.y) ? Vec2{whole.x, 0} : Vec2{0, whole.y};
    for (const Vec2 part : {whole, longer, whole - longer, Vec2{0}}) {
      Player next = player;
      std::optional<Solid> blocker = ticker.run(next, part, holdFeet);
      if (!blocker) blocker = ticker.blockerOf(next);
      if (!blocker) {
        player = next;
        return true;
      }
      if (!met || part == Vec2{0}) met = blocker;
    }
    return false;
  };
  if (tryParts(move, false)) return met;
  // The rise or the fall itself is blocked: by a ceiling, or by the ledge that was just left.
  const bool ledge = met->top() < player.body.max.z;
  if (ledge) move += wayOffLedge(player.body, met->box) * kLedgeNudge;
  if (!tryParts(move, true)) ticker.run(player, move);
  return met;
}

void fly(const Course& course, const Input& input, Player& player) {
  const Keys& keys = input.keys;
  const Vec3 way = lookDirection(input.yaw, input.pitch) * balance(keys.forward, keys.back) +
                   rightOf(input.yaw) * balance(keys.right, keys.left) +
                   Vec3{0, 0, balance(keys.jump, keys.crouch)};
  const float length = stride(course.profile(), {.sprint = keys.sprint}) * kNoClipSpeedFactor;
  const Vec3 move = way == Vec3{0} ? way : glm::normalize(way) * length;
  player.position += Vec2{move};
  player.eyeLevel += move.z;
  player.verticalSpeed = 0;
  player.grounded = false;
  player.bobPosition.reset();
  player.body = bodyAt(course.profile(), player.feet());
  player.zone = course.volumeAt(player.body);
}

}  // namespace

Aabb bodyAt(const Profile& profile, Vec3 feet) {
  const float half = profile.bodyWidth / 2;
  return {feet - Vec3{half, half, 0}, feet + Vec3{half, half, profile.bodyHeight}};
}

float stride(const Profile& profile, const Keys& keys) {
  float speed = profile.baseSpeed * profile.movementSpeed;
  if (keys.crouch) speed *= profile.crouchFactor;
  if (isSprinting(keys)) speed *= profile.sprintFactor;
  return speed * kTickSeconds;
}

float nextEyeHeight(const Profile& profile, float eyeHeight, bool crouch) {
  const float goal = crouch ? profile.crouchEyeHeight : profile.eyeHeight;
  return eyeHeight + (goal - eyeHeight) * (kStanceRate * kTickSeconds);
}

Player playerAt(const Course& course, Vec3 feet, float verticalSpeed) {
  const Profile& profile = course.profile();
  return {.position = feet,
          .eyeLevel = feet.z + profile.eyeHeight,
          .eyeHeight = profile.eyeHeight,
          .verticalSpeed = verticalSpeed,
          .body = bodyAt(profile, feet),
          .zone = course.outside(),
          .gravity = {profile.physics.gravity, profile.physics.gravity, 1}};
}

std::optional<Solid> tick(const Course& course, const Movement& movement, const Input& input,
                          Player& player) {
  if (movement.noClip) {
    fly(course, input, player);
    return std::nullopt;
  }
  const Ticker ticker{course, movement, input, player};
  const Vec2 move = walkOf(course.profile(), input);
  return movement.slide ? slide(ticker, move, player) : ticker.run(player, move);
}

}  // namespace oz::play
