// A statistical check of constant time, for whole operations on any back end.
#pragma once

namespace lanewise::test {

/// Gives each experiment about `seconds` on the active back end. Returns an exit status.
[[nodiscard]] int check_by_timing(double seconds);

}  // namespace lanewise::test
