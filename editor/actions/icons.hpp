#pragma once

// Fork Awesome's characters, which the fonts merge into the text.
namespace oz::editor::icon {

inline constexpr const char* kMove = "\uF047";
inline constexpr const char* kRotate = "\uF021";
inline constexpr const char* kResize = "\uF065";
inline constexpr const char* kBox = "\uF1B2";
inline constexpr const char* kCylinder = "\uF1C0";
inline constexpr const char* kCut = "\uF0C4";
inline constexpr const char* kSplit = "\uF0DB";
inline constexpr const char* kPaint = "\uF1FC";
inline constexpr const char* kRuler = "\uF07E";
inline constexpr const char* kLink = "\uF0C1";
inline constexpr const char* kPlay = "\uF04B";
inline constexpr const char* kPause = "\uF04C";
inline constexpr const char* kStop = "\uF04D";
inline constexpr const char* kMagnet = "\uF076";
inline constexpr const char* kGrid = "\uF00A";
inline constexpr const char* kFourViews = "\uF009";
inline constexpr const char* kShown = "\uF06E";
inline constexpr const char* kHidden = "\uF070";
inline constexpr const char* kLocked = "\uF023";
inline constexpr const char* kUnlocked = "\uF13E";
inline constexpr const char* kUndo = "\uF0E2";
inline constexpr const char* kRedo = "\uF01E";
inline constexpr const char* kSave = "\uF0C7";
inline constexpr const char* kOpen = "\uF07C";
inline constexpr const char* kFile = "\uF016";
inline constexpr const char* kFolder = "\uF07B";
inline constexpr const char* kError = "\uF057";
inline constexpr const char* kWarning = "\uF071";
inline constexpr const char* kInfo = "\uF05A";
inline constexpr const char* kDone = "\uF00C";
inline constexpr const char* kBusy = "\uF110";
inline constexpr const char* kFix = "\uF0AD";
inline constexpr const char* kSearch = "\uF002";
inline constexpr const char* kFigure = "\uF183";
inline constexpr const char* kUp = "\uF077";
inline constexpr const char* kDown = "\uF078";
inline constexpr const char* kOpened = "\uF0D7";
inline constexpr const char* kClosed = "\uF0DA";
inline constexpr const char* kRise = "\uF148";
inline constexpr const char* kHeadroom = "\uF07D";
inline constexpr const char* kEntities = "\uF041";
inline constexpr const char* kCamera = "\uF03D";
inline constexpr const char* kMap = "\uF279";
inline constexpr const char* kAdd = "\uF067";
inline constexpr const char* kRemove = "\uF00D";
inline constexpr const char* kHealth = "\uF004";

}  // namespace oz::editor::icon
