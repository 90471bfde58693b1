// The one exception type that the library throws, apart from std::bad_alloc.
#pragma once

#include <stdexcept>
#include <string>

namespace lanewise {

/// Whose fault an error is. The values are the exit statuses of the tools.
enum class Fault {
    rejected = 1,   ///< Well-formed input, and the answer is no: a wrong key or a bad tag.
    bad_input = 2,  ///< Malformed input, or a call that breaks a stated rule.
    system = 3,     ///< The machine failed: I/O or memory.
    undecided = 4,  ///< A search has used up its budget, with no answer either way.
};

/// An error whose message is one lower-case line that never quotes a secret.
class Error : public std::runtime_error {
public:
    Error(Fault fault, const std::string& message) : std::runtime_error(message), fault_(fault) {}

    [[nodiscard]] Fault fault() const noexcept { return fault_; }

private:
    Fault fault_;
};

}  // namespace lanewise
