#pragma once

#include <functional>
#include <optional>

#include "entail/reasoning/reasoner.hpp"

namespace [[gnu::visibility("default")]] entail {

/// Returns the clause that excludes `description`. Its counterexamples are the completions of
/// `description`.
Statement make_exclusion_clause(const PartialDescription& description);

/// Returns the attribute values shared by all models of `reasoner` that extend `given`, including
/// those of `given`, or `std::nullopt` if there is no such model. Throws `Stopped` on cancellation.
///
/// The first model found becomes the origin of `reasoner`. `on_model` receives the attributes of
/// that model, and then for each further model the attributes in which it differs from the first.
std::optional<PartialDescription> backbone(
    Reasoner& reasoner, const PartialDescription& given = {},
    const std::function<void(const Attributes&)>& on_model = {});

}  // namespace entail
