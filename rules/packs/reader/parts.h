// The parts of a pack's file. Each adds to the reader's pack and system, and may use the names of
// those that are listed before it.
#pragma once

#include "rules/packs/reader/reader.h"

namespace adjutant::rules::packs {

enum class Use { option, profile, weapon, memory, fact };
// `scope` is for the formula from which a fact may come.
Declared read_declared(Reader& reader, const Node& node, Use use, const Scope& scope = {});
// The formula that reads it.
Formula reading_of(const Reader& reader, const Declared& declared, Formula::Op op);

void read_options(Reader& reader, const Node* options);
void read_troops(Reader& reader, Section& top);
void read_charts(Reader& reader, const Node* charts);
void read_dice(Reader& reader, const Node* dice);
void name_actions(Reader& reader, const Node* actions);
void read_bags(Reader& reader, const Node* bags);
// `die` is the pack's usual one, or null for a d6.
void read_actions(Reader& reader, const Node* actions, const Node* die);
void read_new_turn(Reader& reader, const Node* new_turn);

// The pack's own names, and the unit or side that is input 0.
Scope scope_with(const Pack& pack, std::string_view name, Type::Kind kind);

}  // namespace adjutant::rules::packs
