#include "support/memory.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

namespace lanewise::cli {

double available_memory() {
    double bytes = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
    if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0) {
        bytes = std::min(bytes, static_cast<double>(limit.rlim_cur));
    }
    std::ifstream groups("/proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {
        for (std::string path = line.starts_with("0::") ? line.substr(3) + '/' : ""; !path.empty();) {
            path.resize(path.rfind('/') == std::string::npos ? 0 : path.rfind('/'));
            if (double most = 0; std::ifstream("/sys/fs/cgroup" + path + "/memory.max") >> most) {
                bytes = std::min(bytes, most);
            }
        }
    }
    return bytes;
}

}  // namespace lanewise::cli
