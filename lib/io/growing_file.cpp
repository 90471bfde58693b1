#include "io/growing_file.hpp"

#include <csignal>
#include <fstream>
#include <thread>

namespace lanewise::io {

bool has_ended(pid_t process) {
    if (kill(process, 0) != 0) {
        return errno == ESRCH;
    }
    // The state follows the name, which is in brackets and may hold anything.
    std::string status;
    std::getline(std::ifstream(fmt::format("/proc/{}/stat", process)), status, '\0');
    const size_t name_end = status.rfind(')');
    return name_end != std::string::npos && status.compare(name_end, 3, ") Z") == 0;
}

bool exists(const std::string& path) {
    return access(path.c_str(), F_OK) == 0;
}

void GrowingFile::open() {
    file_.emplace(path_);
    if (!file_->size()) {
        fail(Fault::bad_input, "it is no regular file, and cannot be followed");
    }
    if (*file_->size() < offset_) {
        fail(Fault::bad_input, "it is shorter than when it was last read");
    }
    if (lseek(file_->descriptor(), static_cast<off_t>(offset_), SEEK_SET) < 0) {
        fail_system(path_, "read");
    }
}

/// It polls, since the writer may be on another machine, whose writes raise no event.
size_t GrowingFile::read(ByteSpan out) {
    for (; !cancelled_; std::this_thread::sleep_for(std::chrono::milliseconds(50))) {
        const bool last_look = complete_();
        if (!file_ && (last_look || exists(path_))) {
            open();
        }
        if (const size_t size = file_ ? file_->read(out) : 0; size != 0 || last_look) {
            return size;
        }
    }
    fail_system(path_, "read", ECANCELED);
}

}  // namespace lanewise::io
