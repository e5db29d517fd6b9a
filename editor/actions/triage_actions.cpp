// The filters of the Problems panel.

#include "actions/action.hpp"
#include "base/text.hpp"
#include "check/rules.hpp"
#include "state/findings/triage.hpp"

namespace oz::editor {
namespace {

template <bool Triage::*Switch>
Action triageSwitch(std::string_view name, std::string_view help, std::string_view label) {
  const auto flip = [](Editor& editor, const Call&) {
    editor.triage.*Switch = !(editor.triage.*Switch);
    return followNewFindings(editor, !editor.host.asksQuestions);
  };
  return {.name = name,
          .help = help,
          .needs = Needs::World,
          .run = flip,
          .isChecked = [](const Editor& editor, const Call&) { return editor.triage.*Switch; },
          .entries = {{"", "View/Problems", label}}};
}

Result<void> switchMuting(Editor& editor, const Call& call) {
  if (!check::findRule(call.text(0)))
    return Error{"There is no rule called " + printable(call.text(0))};
  if (editor.triage.muted.erase(call.text(0)) == 0) editor.triage.muted.insert(call.text(0));
  return {};
}

}  // namespace

std::vector<Action> triageActions() {
  return {triageSwitch<&Triage::showsErrors>("show-errors",
                                             "Switches the errors in the Problems panel", "Errors"),
          triageSwitch<&Triage::showsWarnings>(
              "show-warnings", "Switches the warnings in the Problems panel", "Warnings"),
          triageSwitch<&Triage::onlyNew>(
              "show-new", "Lists only the findings that git's HEAD does not have, or all again",
              "Only new since HEAD"),
          {.name = "mute",
           .help = "Takes one rule's marks out of the views, or brings them back",
           .parameters = {textParameter("RULE")},
           .needs = Needs::World,
           .run = switchMuting}};
}

}  // namespace oz::editor
