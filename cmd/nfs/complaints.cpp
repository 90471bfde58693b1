#include "nfs/complaints.hpp"

#include "base/fail.hpp"
#include "support/console.hpp"

namespace lanewise::nfs {
namespace {

using cofactor::Flaw;

constexpr size_t misfits_in_a_row = 10;
constexpr size_t garbled_at_first = 20;

void report_line(std::string_view place, Flaw flaw) {
    cli::report(fmt::format("{}: {}; it is skipped", place, describe(flaw)));
}

}  // namespace

void Complaints::add(const std::string& name, const cofactor::Harvest& harvest) {
    for (const auto& [number, flaw, after_pair] : harvest.bad_lines) {
        if (after_pair) {
            release();
        }
        std::string place = fmt::format("{}:{}", name, number);
        if (flaw < Flaw::foreign_q) {
            report_line(place, flaw);
            ++count_;
            if (!any_pair_ && ++garbled_ == garbled_at_first) {
                fail(Fault::bad_input,
                     "{}: its first {} lines hold no survivor; see lanewise-nfs(5) for the formats", name,
                     garbled_at_first);
            }
            continue;
        }
        held_.push_back({std::move(place), flaw});
        if (held_.size() == misfits_in_a_row) {
            fail_foreign();
        }
    }
    if (harvest.ends_with_pair) {
        release();
    }
}

void Complaints::finish() {
    if (!any_pair_ && held_.size() > 1) {
        fail_foreign();
    }
    release();
}

void Complaints::release() {
    any_pair_ = true;
    count_ += held_.size();
    for (const auto& [place, flaw] : std::exchange(held_, {})) {
        report_line(place, flaw);
    }
}

void Complaints::fail_foreign() const {
    fail(Fault::bad_input,
         "{}: from here on the survivors are of another polynomial than that of {}; give the file that the "
         "siever had",
         held_[0].place, poly_);
}

}  // namespace lanewise::nfs
