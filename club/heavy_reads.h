// The one pool in which long reads run: luck, reports, verdicts, odds, exports and simulations.
//
//   pool.admit()->run(client_gone, [&] { report = report_on(...); });
//
// A few run at once, below the priority of everything else, and the rest wait in order of arrival.
// Work in the pool must change no game, since it may be interrupted: see
// replay/history/interruption.h. The pool must outlive its tickets.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>

namespace adjutant::club {

class HeavyReads {
 public:
  struct Limits {
    int running = 0;
    int waiting = 0;
  };
  // One running for each core, but at least four, so that simulations cannot take every place.
  static Limits usual_limits();

  // A read that has been admitted. It counts against the limits until it is destroyed.
  class Ticket {
   public:
    Ticket(const Ticket&) = delete;
    ~Ticket();

    // Waits for a place, runs `work` on another thread, and passes on what it throws. `abandoned`
    // is asked on the caller's thread, a few times a second. Once it says true, the waiting ends,
    // or the work does at its next interruption point, and this throws replay::Interrupted.
    void run(const std::function<bool()>& abandoned, const std::function<void()>& work);
    // For `work` to call around a wait, such as sending to a client, so that another read may have
    // its place meanwhile. It then waits for a place again.
    void while_idle(const std::function<void()>& wait);

   private:
    friend class HeavyReads;
    explicit Ticket(HeavyReads& pool) : pool_(pool) {}
    void take_place();
    void leave_place();

    HeavyReads& pool_;
    std::condition_variable woken_;
    bool placed_ = false;  // guarded by the pool's mutex
    std::atomic<bool> stop_ = false;
  };

  explicit HeavyReads(Limits limits = usual_limits()) : limits_(limits) {}

  // Throws Busy if as many are admitted as may run and wait. It never waits itself.
  [[nodiscard]] std::shared_ptr<Ticket> admit();

  struct Load {
    int admitted = 0;
    int running = 0;
    int waiting = 0;
  };
  [[nodiscard]] Load load();

 private:
  void fill_places();

  const Limits limits_;
  std::mutex mutex_;
  int admitted_ = 0;
  int running_ = 0;
  std::deque<Ticket*> waiting_;
};

}  // namespace adjutant::club
