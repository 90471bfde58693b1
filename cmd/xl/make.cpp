// The verb that plants a solution.
#include "analysis/xl/text.hpp"
#include "base/fail.hpp"
#include "support/company.hpp"
#include "support/key_guard.hpp"
#include "support/output.hpp"
#include "support/values.hpp"
#include "xl/options.hpp"

namespace lanewise::cli {

void run_make(const XlOptions& options) {
    // Each rank would draw a system of its own.
    const Company company;
    company.leave();
    if (!company.leads()) {
        return;
    }
    const xl::Field* const field = options.given_field();
    if (field == nullptr || !options.variables || !options.equations) {
        fail(Fault::bad_input, "make needs --field, -n and -m");
    }
    if (3 * *options.equations * xl::term_count(*options.variables) > xl::most_text_bytes) {
        fail(Fault::bad_input, "the system would have more than 1 GiB of text");
    }
    if (options.answer == options.output ||
        (!options.answer.empty() && io::overwrites(options.answer, options.output))) {
        fail(Fault::bad_input, "the system and its answer need different files");
    }
    refuse_replacing_secret_key(options.output, options.force);
    refuse_replacing_secret_key(options.answer, options.force);
    const uint64_t seed = parse_seed(options.seed);
    xl::Random random(seed);
    const xl::Point point = xl::random_point(*field, *options.variables, random);
    const xl::System system = xl::planted_system(*field, *options.equations, point, random);

    io::OutputFile out(options.output);
    out.write(as_bytes(xl::write_system(system)));
    if (options.answer.empty()) {
        out.commit();
        return;
    }
    io::OutputFile answer(options.answer);
    answer.write(as_bytes(xl::write_point(*field, point)));
    commit_together({&out, &answer});
}

}  // namespace lanewise::cli
