#include "support/Child.h"
#include "tests/Catch.h"

#include "support/Shell.h"
#include <csignal>
#include <unistd.h>

using namespace memproof;

static const Seconds kPatience{30};

TEST_CASE("messages arrive whole and in order, however large") {
  const std::string large(1 << 20, 'x');
  Child child([&](Channel &channel) {
    channel.send("");
    channel.send(large);
  });
  CHECK(child.receive(after(kPatience)) == "");
  CHECK((child.receive(after(kPatience)) == large));
  CHECK_FALSE(child.receive(after(kPatience)));
  CHECK(child.state() == Child::State::Finished);
}

TEST_CASE("a crash is a result") {
  Child child([](Channel &) { std::raise(SIGSEGV); });
  CHECK_FALSE(child.receive(after(kPatience)));
  CHECK(child.state() == Child::State::Died);
  CHECK(child.causeOfDeath() == "Segmentation fault");
}

TEST_CASE("a silent child is left running") {
  Child child([](Channel &) { pause(); });
  CHECK_FALSE(child.receive(after(Seconds(0.01))));
  CHECK(child.state() == Child::State::Running);
}

TEST_CASE("a child cannot outgrow its memory") {
  Child child(
      [](Channel &channel) {
        void *volatile block = std::malloc(size_t{1} << 30);
        channel.send(block ? "granted" : "refused");
      },
      uint64_t{64} << 20);
  CHECK(child.receive(after(kPatience)) == "refused");
}

TEST_CASE("a command's streams and status are kept apart") {
  const CommandResult result =
      runCommand("cat; echo oops >&2; exit 3", "text", kPatience);
  CHECK(result.output == "text");
  CHECK(result.errors == "oops\n");
  CHECK(result.failure == "exit status 3");
  CHECK(runCommand("sleep 100", "", Seconds(0.05)).timedOut);
}
