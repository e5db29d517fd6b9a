#pragma once

#include <memory>
#include <vector>

#include "check/passes/report.hpp"
#include "scene/legend.hpp"
#include "state/editor.hpp"
#include "system/job.hpp"

// What the editor lays over the world: findings, guides, the trail and the play-test's actors.
namespace oz::editor {

using OverlayPtr = std::shared_ptr<const render::Overlay>;

// The overlays that change seldom, each made again only when what it shows has changed.
class SceneOverlays {
 public:
  std::vector<OverlayPtr> update(const Editor& editor);
  // The marks that the findings' overlay has now.
  const std::vector<render::LegendEntry>& legend() const { return legend_; }
  bool isBusy() const { return making_.isBusy(); }

 private:
  void updateFindings(const Editor& editor, const check::ReportPtr& report);
  void updateLinks(const Editor& editor);
  void updateMode(const Editor& editor, const check::ReportPtr& report);

  OverlayPtr findings_;
  std::vector<render::LegendEntry> legend_;
  std::weak_ptr<const check::Report> findingsOf_;  // so that no frame has to free a report
  Vec3 findingsNear_{0};
  bool findingsThinned_ = false;
  std::array<std::size_t, 4> findingsOptions_{};

  OverlayPtr mode_;
  Job<std::pair<render::ViewMode, OverlayPtr>> making_;
  std::shared_ptr<const void> modeOf_;
  render::ViewMode modeShown_ = render::ViewMode::Work;

  OverlayPtr links_;
  std::tuple<std::uint64_t, Ids, std::size_t>
      linksOf_;  // the revision, the selection and how much is hidden

  OverlayPtr trail_;
  std::shared_ptr<const LastRun> trailOf_;
};

// What may change on any frame.
render::Overlay liveOverlay(const Editor& editor);

}  // namespace oz::editor
