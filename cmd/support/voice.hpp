// The flags that say how a tool speaks.
#pragma once

#include "support/command.hpp"
#include "support/console.hpp"

namespace lanewise::cli {

struct Voice {
    bool json = false;
    bool quiet = false;

    void declare_voice(Command command) {
        command.flag("--json", json, "Write the result as JSON");
        command.flag("-q,--quiet", quiet, "Show no progress and no warning");
    }

    void warn(std::string_view message) const {
        if (!quiet) {
            report("warning: " + std::string(message));
        }
    }
};

}  // namespace lanewise::cli
