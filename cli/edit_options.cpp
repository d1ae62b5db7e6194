#include "cli/edit_options.h"

#include <utility>

#include "cli/arguments.h"

namespace adjutant::cli {

std::vector<Argument> EditOptions::arguments() {
  const auto begins = [this](Kind kind) {
    return InOrder{[this, kind](const std::string& subject) { begin(kind, subject); }};
  };
  return {
      {"--at", "The label or id of an action to change", begins(Kind::set)},
      {"--set", "FIELD=VALUE, such as rule.dice=7; no value takes a field away",
       InOrder{[this](const std::string& field) { set(field); }, true}},
      {"--drop", "An action that did not happen", begins(Kind::drop)},
      {"--add", "A line of notation that happened too", begins(Kind::add)},
      {"--move", "An action that came at another point", begins(Kind::move)},
      {"--before", "Where the last --add or --move goes",
       InOrder{[this](const std::string& action) { place(replay::Before{action}); }}},
      {"--after", "Where the last --add or --move goes",
       InOrder{[this](const std::string& action) { place(replay::After{action}); }}},
  };
}

void EditOptions::begin(Kind kind, const std::string& subject) {
  // A --set may come before its --at.
  if (kind == Kind::set && !edits_.empty() && edits_.back().subject.empty()) {
    edits_.back().subject = subject;
  } else {
    edits_.push_back({kind, subject});
  }
}

void EditOptions::set(const std::string& field) {
  if (edits_.empty() || edits_.back().kind != Kind::set) edits_.push_back({Kind::set});
  edits_.back().set.push_back(field);
}

void EditOptions::place(replay::Where where) {
  Stated* last = edits_.empty() ? nullptr : &edits_.back();
  if (last == nullptr || (last->kind != Kind::add && last->kind != Kind::move) ||
      !std::holds_alternative<replay::AtEnd>(last->where)) {
    throw Misuse("one --before or --after goes after each --add or --move");
  }
  last->where = std::move(where);
}

void EditOptions::check() const {
  if (edits_.empty()) throw Misuse("--at, --drop, --add or --move is required");
  for (const Stated& edit : edits_) {
    if (edit.kind == Kind::set && edit.subject.empty()) throw Misuse("--at is required with --set");
    if (edit.kind == Kind::move && std::holds_alternative<replay::AtEnd>(edit.where)) {
      throw Misuse("--move needs --before or --after");
    }
  }
}

replay::WhatIf EditOptions::what_if(const replay::History& played) const {
  namespace command = replay::command;
  replay::WhatIf what_if;
  for (const Stated& edit : edits_) {
    if (edit.kind == Kind::drop) {
      what_if.edits.emplace_back(command::Retract{edit.subject});
    } else if (edit.kind == Kind::add) {
      what_if.edits.emplace_back(
          command::Enter{replay::action_to_add(played.system(), edit.subject), edit.where});
    } else if (edit.kind == Kind::move) {
      what_if.edits.emplace_back(command::Move{edit.subject, edit.where});
    } else if (&edit == &edits_.front()) {
      what_if.at = played.find(edit.subject).id;
      what_if.changes = fields_of(edit.set);
    } else {
      what_if.edits.emplace_back(command::Amend{edit.subject, fields_of(edit.set)});
    }
  }
  return what_if;
}

}  // namespace adjutant::cli
