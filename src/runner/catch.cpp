// Calls a kernel that may throw. It is a module apart, so that the worker brings no C++ runtime of its own: a
// kernel may need a newer one.
#include <gemmcheck/plugin.h>

#include <cstdio>
#include <exception>
#include <string>

GC_API gc_call_status gc_run_catching(const gc_call *call, void *user) {
    const gc_kernel *kernel = static_cast<const gc_kernel *>(user);
    auto refuse = [call](const char *reason) {
        snprintf(call->message, call->message_bytes, "%s", reason);
        return GC_CALL_UNSUPPORTED;
    };
    try {
        return kernel->run(call, kernel->user);
    } catch (const std::exception &exception) {
        return refuse(exception.what());
    } catch (const std::string &text) {
        return refuse(text.c_str());
    } catch (const char *text) {
        return refuse(text);
    } catch (...) {
        return refuse("a C++ exception");
    }
}
