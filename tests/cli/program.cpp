#include "cli/program.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>
#include <utility>

namespace adjutant::cli {
namespace {

std::vector<char*> null_terminated(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

Program::Program(std::vector<std::string> arguments, const std::string& input,
                 Surroundings surroundings) {
  arguments.insert(arguments.begin(), ADJUTANT_PROGRAM);
  for (char** variable = environ; *variable != nullptr; ++variable) {
    surroundings.environment.emplace_back(*variable);
  }
  const std::string errors =
      surroundings.terminal.empty() ? scratch_.write("err", "") : surroundings.terminal;

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, scratch_.write("in", input).c_str(),
                                   O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, scratch_.write("out", "").c_str(),
                                   O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, errors.c_str(), O_WRONLY | O_NOCTTY, 0);
  const int error =
      posix_spawn(&pid_, ADJUTANT_PROGRAM, &files, nullptr, null_terminated(arguments).data(),
                  null_terminated(surroundings.environment).data());
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) throw std::system_error(error, std::generic_category(), ADJUTANT_PROGRAM);
}

Program::~Program() {
  if (pid_ == 0) return;
  ::kill(pid_, SIGKILL);
  ::waitpid(pid_, nullptr, 0);
}

std::string Program::line_with(const std::string& text) const {
  const auto give_up = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  for (siginfo_t ended{}; ended.si_pid == 0 && std::chrono::steady_clock::now() < give_up;) {
    ::waitid(P_PID, pid_, &ended, WEXITED | WNOHANG | WNOWAIT);
    std::istringstream lines(contents(scratch_ / "out"));
    for (std::string line; std::getline(lines, line) && !lines.eof();) {
      if (line.find(text) != std::string::npos) return line;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  throw std::runtime_error("the program never printed " + text + ": " + contents(scratch_ / "err"));
}

int Program::port() const {
  const std::string host = "://127.0.0.1:";
  const std::string line = line_with(host);
  return std::stoi(line.substr(line.find(host) + host.size()));
}

void Program::limit_files(rlim_t bytes) const {
  const rlimit limit{.rlim_cur = bytes, .rlim_max = RLIM_INFINITY};
  if (::prlimit(pid_, RLIMIT_FSIZE, &limit, nullptr) != 0) {
    throw std::system_error(errno, std::generic_category(), "prlimit");
  }
}

Finished Program::finish(int signal) {
  if (signal != 0) ::kill(pid_, signal);
  int status = 0;
  ::waitpid(std::exchange(pid_, 0), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          contents(scratch_ / "out"), contents(scratch_ / "err")};
}

Finished adjutant(std::vector<std::string> arguments, const std::string& input) {
  return Program(std::move(arguments), input).finish();
}

std::string owner_token(const std::string& data_directory) {
  const std::string line = contents(data_directory + "/owner.token");
  return line.substr(0, line.find('\n'));
}

}  // namespace adjutant::cli
