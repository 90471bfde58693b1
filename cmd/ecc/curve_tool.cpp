#include "ecc/curve_tool.hpp"

#include <fmt/core.h>

#include "support/console.hpp"
#include "support/key_guard.hpp"
#include "support/output.hpp"

namespace lanewise::cli {

void CurveTool::declare_common(Command command) {
    command.text("-o,--output", "FILE", output, "Write to FILE");
    command.flag("--force", force, "Replace an existing key, state or shared secret");
    command.flag("-q,--quiet", quiet, "Show no progress and no warning");
    command.backend_flag();
}

void CurveTool::check_paths(const std::vector<std::string>& inputs) const {
    refuse_sharing_stdin(inputs);
    refuse_overwriting(output, inputs, "an input");
    refuse_replacing_secret_key(output, force);
}

void CurveTool::write(ByteView data, io::OutputOptions options) const {
    io::OutputFile out(output, options);
    out.write(data);
    out.commit();
}

void CurveTool::warn_if_small(size_t field_bits, size_t order_bits) const {
    if (!quiet && (field_bits < 224 || order_bits < 214)) {
        report(fmt::format("warning: a group of {} bits is too small for secrets; use 224 bits or more",
                           std::min(field_bits, order_bits)));
    }
}

}  // namespace lanewise::cli
