#include "fpga/cells.hpp"

#include "analysis/dlp/instance.hpp"
#include "base/fail.hpp"

namespace lanewise::cli {
namespace {

constexpr std::string_view format_name = "lanewise-fpga-cells/1";

fpga::Cells count_cells(const nlohmann::json& counts) {
    if (!counts.is_object()) {
        fail(Fault::bad_input, "the cells must be an object, with a count for each type");
    }
    fpga::Cells cells;
    for (const auto& [type, count] : counts.items()) {
        if (!cells.add(type, small_member(counts, type))) {
            fail(Fault::bad_input, "the model has no cell '{}'; use synth_xilinx -family xc7 -nodsp", type);
        }
    }
    if (cells.luts == 0) {
        fail(Fault::bad_input, "there is no LUT among the cells");
    }
    return cells;
}

/// Yosys sums up a design only if it knows the top.
const nlohmann::json& whole_design(const nlohmann::json& statistics) {
    const nlohmann::json* const modules = find_member(statistics, "modules");
    if (modules == nullptr) {
        fail(Fault::bad_input, "this is from neither count-cells nor Yosys's stat -json");
    }
    const auto has = [&](std::string_view name) {
        return modules->is_object() &&
               std::ranges::any_of(
                   modules->get_ref<const nlohmann::json::object_t&>(),
                   [&](const auto& entry) { return entry.first.find(name) != std::string::npos; });
    };
    if (!has("rho_core") || has("rho_cluster")) {
        fail(Fault::bad_input, "these are not the cells of one rho_core");
    }
    return modules->size() == 1 ? modules->front() : member(statistics, "design");
}

Synthesis synthesis_in(const Document& document) {
    const nlohmann::json& value = document.value;
    if (find_member(value, "format") == nullptr) {
        return {{}, {}, count_cells(member(whole_design(value), "num_cells_by_type")), document.place};
    }
    if (const std::string format = text_member(value, "format"); format != format_name) {
        fail(Fault::bad_input, "the format is '{}', not {}", format, format_name);
    }
    if (const std::string top = text_member(value, "module"); top != "rho_core") {
        fail(Fault::bad_input, "these are the cells of {}, not of rho_core", top);
    }
    const unsigned bits = small_member(value, "bits");
    const unsigned unroll = small_member(value, "unroll");
    if (bits < 32 || unroll == 0 || unroll > bits || bits > dlp::max_field_bits) {
        fail(Fault::bad_input, "no core has {} bits and an unrolling of {}", bits, unroll);
    }
    return {bits, unroll, count_cells(member(value, "cells")), document.place};
}

}  // namespace

std::vector<Synthesis> read_syntheses(ByteView file, std::string_view name) {
    std::vector<Synthesis> all;
    for (const Document& document : read_documents(file, name)) {
        all.push_back(located(document.place, [&] { return synthesis_in(document); }));
    }
    if (all.empty()) {
        fail(Fault::bad_input, "{}: it has no counts of cells", name);
    }
    return all;
}

}  // namespace lanewise::cli
