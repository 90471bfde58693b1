// A check of constant time for instructions that Valgrind cannot run.
#pragma once

namespace lanewise::test {

/// Returns an exit status: 77 if this CPU has no such kernels.
[[nodiscard]] int check_by_single_steps();

}  // namespace lanewise::test
