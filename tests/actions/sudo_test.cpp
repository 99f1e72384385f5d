#include "npu_doctor/actions/sudo.h"

#include <gtest/gtest.h>

namespace npu_doctor {
namespace {

TEST(Sudo, GivesCommandsThatAreEasyToType) {
  const auto needsRoot = [](const std::string& command) { return command.starts_with("tee "); };
  const std::vector<std::pair<std::string, std::string>> rows = {
      {"sed -i 's/^blacklist a$/#&/' /etc/a.conf", "sudo sed -i 's/^blacklist a$/#&/' /etc/a.conf"},
      {"echo start > /sys/a/state", "echo start | sudo tee /sys/a/state"},
      {R"(echo 'A=="a*", B="> c"' >> '/etc/a b')", R"(echo 'A=="a*", B="> c"' | sudo tee -a '/etc/a b')"},
      {R"(grep -q ^a= /boot/a || printf '\n%s\n' a=1 >> /boot/a)",
       R"(sudo grep -q ^a= /boot/a || printf '\n%s\n' a=1 | sudo tee -a /boot/a)"},
      {"sed -n 1,+2p /boot/a | grep -qi '^ *fdt ' || sed -i '1a fdt b' /boot/a",
       "sudo sed -n 1,+2p /boot/a | grep -qi '^ *fdt ' || sudo sed -i '1a fdt b' /boot/a"},
      {"dmesg | grep -E 'a|b'  # must show; nothing", "sudo dmesg | grep -E 'a|b'  # must show; nothing"},
      {"echo on | tee /sys/a", "echo on | sudo tee /sys/a"},
      {"rmdir /dev/a 2>/dev/null || rm -f /dev/a", "sudo rmdir /dev/a 2>/dev/null || sudo rm -f /dev/a"},
      {"! grep -q a /sys/kernel/debug/a", "! sudo grep -q a /sys/kernel/debug/a"},
      // Text from a target is no part of the command's structure.
      {R"(rm '/lib/a'\''; reboot  # && b')", R"(sudo rm '/lib/a'\''; reboot  # && b')"},
      // Root's own shell must expand a pattern, and must write a binary file.
      {"ls /proc/[0-9]*/fd | grep 'a b'", R"(sudo sh -c "ls /proc/[0-9]*/fd | grep 'a b'")"},
      {"xzcat /lib/a.xz > /lib/a", R"(sudo sh -c "xzcat /lib/a.xz > /lib/a")"},
      {"zcat '/lib/$a.gz' > /lib/a", R"(sudo sh -c 'zcat '\''/lib/$a.gz'\'' > /lib/a')"}};
  for (const auto& [command, expected] : rows) EXPECT_EQ(throughSudo(command, needsRoot), expected);
}

}  // namespace
}  // namespace npu_doctor
