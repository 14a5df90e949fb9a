// The installed library from C++, in several threads at once. It prints only what fails.
#include <gemmcheck/gemmcheck.h>

#include <cstdio>
#include <future>
#include <random>
#include <string>
#include <vector>

namespace {

// Odd jobs leave out their last terms. Each job has a shape of its own, so that shared state would show.
std::string judge(int job) {
    const int m = 30 + job, n = 50 - job, k = 200 + 37 * job, terms = job % 2 ? k - 8 : k;
    std::mt19937 random(job);
    std::normal_distribution<float> normal;
    std::vector<float> a(m * k), b(k * n), d(m * n);
    for (auto *matrix : {&a, &b})
        for (float &x : *matrix)
            x = normal(random);
    for (int i = 0; i < m * n; i++)
        for (int l = 0; l < terms; l++)
            d[i] += a[i / n * k + l] * b[l * n + i % n];
    gc_result result;
    gc_check_sgemm(m, n, k, a.data(), b.data(), d.data(), GC_HOST, &result);
    return std::string(gc_verdict_name(result.verdict)) + ": " + result.explanation;
}

std::string sweep(int job) {
    gc_request *request = gc_request_new("sweep");
    gc_request_set(request, nullptr, job % 2 ? "faulty-drops-k-tail" : "openblas");
    const char *options[][2] = {{"device", "cpu"}, {"type", "f32"}, {"m", "32"}, {"n", "32"}, {"k", "100"}};
    for (const auto &option : options)
        gc_request_set(request, option[0], option[1]);
    gc_error error{};
    const int status = gc_request_run(request, &error);
    gc_request_free(request);
    return status == 0 ? "ok: " : status == 1 ? "bug: " : error.message;
}

int failures_of(std::string (*work)(int)) {
    // The threads go first, so that they also meet whatever is set up on first use.
    std::vector<std::shared_future<std::string>> answers;
    for (int job = 0; job < 12; job++)
        answers.push_back(std::async(std::launch::async, work, job));
    for (const auto &answer : answers)
        answer.wait();
    int failures = 0;
    for (int job = 0; job < 12; job++) {
        const std::string together = answers[job].get(), alone = work(job);
        if (together != alone || alone.find(job % 2 ? "bug: " : "ok: ") != 0) {
            std::printf("job %d in a thread: %s\nalone: %s\n", job, together.c_str(), alone.c_str());
            failures++;
        }
    }
    return failures;
}

} // namespace

int main() {
    return failures_of(judge) + failures_of(sweep) != 0;
}
