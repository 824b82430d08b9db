// Relates the attributes of scales to the conditions on their columns.
#pragma once

#include <map>
#include <span>
#include <string>

#include "entail/tables/data.hpp"

namespace entail {

/// Returns whether each attribute of `scaled` is equivalent to a condition on its column, as those
/// of a nominal or a numeric scale are.
bool has_equivalent_conditions(const ScaledColumn& scaled);

/// Returns the scaled columns of `data`, or none for a formal context.
std::span<const ScaledColumn> get_scaled_columns(const Data& data);

/// Relates the attributes of `columns` to the conditions of `knowledge`. A variable may have no
/// value if its scale allows that or does not record it, or if it is among `unscaled_columns`.
void relate_scales(KnowledgeBase& knowledge, std::span<const ScaledColumn> columns,
                   std::span<const std::string> unscaled_columns);

/// Resolves the conditions of `knowledge`. The attributes of `data` are opaque, and so is
/// `column=item` for a set column, even if no row has the item.
void resolve_for_data(KnowledgeBase& knowledge, const Data& data);

/// Returns `knowledge` with its conditions as auxiliary variables, so that it constrains only its
/// opaque attributes. Derived statements become ordinary ones, which no later resolution removes.
/// The conditions in `visible_names` stay attributes, under those names, which must be new.
KnowledgeBase hide_conditions(KnowledgeBase knowledge,
                              const std::map<Attribute, std::string>& visible_names = {});

}  // namespace entail
