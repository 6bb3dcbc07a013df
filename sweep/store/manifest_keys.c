#include "store/manifest_keys.h"

#include "store/manifest.h"

const ManifestField run_fields[] = {
    {"title", FIELD_TEXT, offsetof(Run, plan.title)},
    {"heading", FIELD_TEXT, offsetof(Run, plan.heading)},
    {"scale_label", FIELD_TEXT, offsetof(Run, plan.scale)},
    {"complete", FIELD_FLAG, offsetof(Run, results.is_complete)},
    {"started", FIELD_TEXT, offsetof(Run, provenance.started)},
    {"build", FIELD_TEXT, offsetof(Run, provenance.build)},
    {"commit", FIELD_TEXT, offsetof(Run, provenance.revision.commit)},
    {"subject", FIELD_TEXT, offsetof(Run, provenance.revision.subject)},
    {"committed", FIELD_TEXT, offsetof(Run, provenance.revision.committed)},
    {"dirty", FIELD_FLAG, offsetof(Run, provenance.revision.is_dirty)},
    {"turns_id", FIELD_TEXT, offsetof(Run, provenance.turns.id)},
    {"until_decided", FIELD_FLAG, offsetof(Run, provenance.turns.is_until_decided)},
    {"partner", FIELD_TEXT, offsetof(Run, provenance.turns.partner)},
    {"partner_label", FIELD_TEXT, offsetof(Run, provenance.turns.partner_label)},
    {"doubt", FIELD_TEXT, offsetof(Run, provenance.turns.doubt)},
    {"target", FIELD_TEXT, offsetof(Run, plan.target)},
    {"target_digest", FIELD_TEXT, offsetof(Run, provenance.target_digest)},
    {"clock", FIELD_TEXT, offsetof(Run, plan.clock)},
    {"profiler", FIELD_TEXT, offsetof(Run, plan.profiler)},
    {"cpu_timers", FIELD_NAMES, offsetof(Run, plan.cpu_timers)},
    {"per_tick", FIELD_FLAG, offsetof(Run, plan.is_per_tick)},
    {"seeds", FIELD_NAMES, offsetof(Run, plan.seeds.names)},
    {"seeds_by_mean", FIELD_FLAG, offsetof(Run, plan.seeds.by_mean)},
    {"seeds_even", FIELD_FLAG, offsetof(Run, plan.seeds.is_even)},
    {"repetitions", FIELD_COUNT, offsetof(Run, plan.repetitions)},
    {"set_repetitions", FIELD_NUMBER, offsetof(Run, plan.set_repetitions)},
    {"set_warmup", FIELD_NUMBER, offsetof(Run, plan.set_warm_ups)},
    {"settles", FIELD_FLAG, offsetof(Run, plan.settles)},
    {"skips_sizes", FIELD_FLAG, offsetof(Run, plan.skips_sizes)},
    {"centre_n", FIELD_NUMBER, offsetof(Run, plan.centre_n)},
    {"run_lengths", FIELD_NAMES, offsetof(Run, plan.run_lengths)},
    {"only_means", FIELD_FLAG, offsetof(Run, results.has_only_means)},
    {"has_production", FIELD_FLAG, offsetof(Run, plan.has_production)},
    {"observed_path", FIELD_TEXT, offsetof(Run, plan.observed_path)},
    {"notes", FIELD_NAMES, offsetof(Run, results.notes)},
    {0}};

const ManifestField machine_fields[] = {{"node", FIELD_TEXT, offsetof(Machine, node)},
                                        {"cpu_model", FIELD_TEXT, offsetof(Machine, cpu_model)},
                                        {"kernel", FIELD_TEXT, offsetof(Machine, kernel)},
                                        {"cpu_count", FIELD_NUMBER, offsetof(Machine, cpu_count)},
                                        {"quota_cpus", FIELD_NUMBER, offsetof(Machine, quota_cpus)},
                                        {"memory_bytes", FIELD_NUMBER, offsetof(Machine, memory_bytes)},
                                        {"allowed_cpus", FIELD_TEXT, offsetof(Machine, allowed_cpus)},
                                        {"pinned_cpus", FIELD_TEXT, offsetof(Machine, pinned_cpus)},
                                        {"l1_cache_bytes", FIELD_NUMBER, offsetof(Machine, cache_bytes[0])},
                                        {"l2_cache_bytes", FIELD_NUMBER, offsetof(Machine, cache_bytes[1])},
                                        {"l3_cache_bytes", FIELD_NUMBER, offsetof(Machine, cache_bytes[2])},
                                        {0}};

const ManifestField config_fields[] = {{"path", FIELD_TEXT, offsetof(Run, provenance.config_path)},
                                       {"folder", FIELD_TEXT, offsetof(Run, provenance.config_folder)},
                                       {"text", FIELD_TEXT, offsetof(Run, provenance.config_text)},
                                       {0}};

const ManifestField budget_fields[] = {
    {"time_s", FIELD_NUMBER, offsetof(Budget, limits[METRIC_TIME])},
    {"at", FIELD_NUMBER, offsetof(Budget, at)},
    {"at_tick", FIELD_NUMBER, offsetof(Budget, at_tick)},
    {"memory_bytes", FIELD_NUMBER, offsetof(Budget, limits[METRIC_MEMORY])},
    {"min_efficiency", FIELD_NUMBER, offsetof(Budget, min_efficiency)},
    {"max_exponent", FIELD_NUMBER, offsetof(Budget, max_exponent)},
    {"worst_tick_s", FIELD_NUMBER, offsetof(Budget, worst_tick_s)},
    {"max_slowdown", FIELD_NUMBER, offsetof(Budget, max_slowdown)},
    {0}};

const ManifestField system_budget_fields[] = {{"name", FIELD_NAME, offsetof(Value, name)},
                                              {"time_s", FIELD_NUMBER, offsetof(Value, number)},
                                              {"line", FIELD_COUNT, offsetof(Value, line)},
                                              {0}};

const ManifestField law_fields[] = {{"name", FIELD_NAME, offsetof(ObservedLaw, name)},
                                    {"offset", FIELD_NUMBER, offsetof(ObservedLaw, offset)},
                                    {"factor", FIELD_NUMBER, offsetof(ObservedLaw, factor)},
                                    {"exponent", FIELD_NUMBER, offsetof(ObservedLaw, exponent)},
                                    {"r_squared", FIELD_NUMBER, offsetof(ObservedLaw, r_squared)},
                                    {"scatter", FIELD_NUMBER, offsetof(ObservedLaw, scatter)},
                                    {"tolerance", FIELD_NUMBER, offsetof(ObservedLaw, tolerance)},
                                    {"low_n", FIELD_NUMBER, offsetof(ObservedLaw, low_n)},
                                    {"high_n", FIELD_NUMBER, offsetof(ObservedLaw, high_n)},
                                    {"rows", FIELD_COUNT, offsetof(ObservedLaw, rows)},
                                    {0}};

const ManifestField samples_fields[] = {{"count", FIELD_COUNT, offsetof(Manifest, sample_count)},
                                        {"parameters", FIELD_NAMES, offsetof(Manifest, layout.parameters)},
                                        {"probes", FIELD_NAMES, offsetof(Manifest, layout.probes)},
                                        {0}};

const ManifestField sweep_fields[] = {
    {"name", FIELD_NAME, offsetof(Sweep, name)},
    {"scale_name", FIELD_TEXT, offsetof(Sweep, axis.name)},
    {"weak", FIELD_FLAG, offsetof(Sweep, axis.is_weak)},
    {"production_workers", FIELD_NUMBER, offsetof(Sweep, axis.production_workers)},
    {"what_if", FIELD_FLAG, offsetof(Sweep, is_what_if)},
    {"grid_x", FIELD_TEXT, offsetof(Sweep, grid_axes[0])},
    {"grid_y", FIELD_TEXT, offsetof(Sweep, grid_axes[1])},
    {"systems", FIELD_NAMES, offsetof(Sweep, systems)},
    {0}};

const ManifestField parameter_fields[] = {{"name", FIELD_NAME, offsetof(Value, name)},
                                          {"line", FIELD_COUNT, offsetof(Value, line)},
                                          {"follows_n", FIELD_FLAG, offsetof(Value, follows_n)},
                                          {"setting", FIELD_FLAG, offsetof(Value, is_setting)},
                                          {"helper", FIELD_FLAG, offsetof(Value, is_helper)},
                                          {0}};

const ManifestField point_fields[] = {{"n", FIELD_NUMBER, offsetof(Point, n)},
                                      {"nominal_n", FIELD_NUMBER, offsetof(Point, nominal_n)},
                                      {"size", FIELD_NUMBER, offsetof(Point, size)},
                                      {"cpus", FIELD_NUMBER, offsetof(Point, cpus)},
                                      {"warmed_up", FIELD_FLAG, offsetof(Point, has_warmed_up)},
                                      {"may_be_cached", FIELD_FLAG, offsetof(Point, may_be_cached)},
                                      {0}};
