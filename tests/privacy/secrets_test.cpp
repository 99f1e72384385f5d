#include "npu_doctor/privacy/secrets.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>
#include <random>

#include "npu_doctor/logs/line_joiner.h"

namespace npu_doctor {
namespace {

/// Every made-up secret has FAKE in it.
void expectSecretGone(const std::string& text) {
  const std::string kept = withoutSecrets(text);
  EXPECT_FALSE(hasText(replaceAll(kept, "\n", ""), "FAKE")) << text << "\nbecame\n" << kept;
  EXPECT_EQ(std::ranges::count(kept, '\n'), std::ranges::count(text, '\n')) << text;
  EXPECT_EQ(withoutSecrets(kept), kept) << text;
}

std::string foldedAt80(std::string line) {
  for (size_t cut = 80; cut < line.size(); cut += 81) line.insert(cut, "\n");
  return line;
}

/// Spells each punctuation mark by a format that is given its code.
std::string withPunctuationAs(const std::string& format, const std::string& text) {
  std::string spelt;
  for (const unsigned char byte : text)
    spelt += std::ispunct(byte) != 0 ? fmt::format(fmt::runtime(format), int{byte})
                                     : std::string(1, static_cast<char>(byte));
  return spelt;
}

}  // namespace

TEST(Secrets, LabelledValuesGo) {
  for (const std::string& line : lines(R"log(
user=admin, pass: FAKE
Pwd: FAKE
cam_pass: FAKE
INFO token: FAKEabcd
The token is FAKE11abcdef0123456789
{"url":"rtsp:\/\/admin:FAKE@cam\/s"}
location=(string)"rtsp\:\/\/admin\:FAKE\@cam\/s"
url=rtsp%3A%2F%2Fadmin%3AFAKE%40cam%2Fs
#1 0x0000 in connect (user=0x55 "bob", password=0x5555 "FAKE") at a.c:3
requests.get(url, auth=("bob", "FAKE"))
mqtt.username_pw_set("bob", "FAKE")
[('user', 'bob'), ('api_key', 'FAKE')]
Using API key FAKE
Using token FAKE11abcdef0123456789
| password | FAKE |
password -> FAKE
password = [FAKE]
{&quot;password&quot;: &quot;FAKE&quot;}
{“password”: “FAKE”}
password：FAKE
wlan0: Trying to associate with SSID 'FAKE'
{"log":"{\"password\": \"two FAKE\"}\n"}
<add key="DbPassword" value="FAKE"/>
<token>FAKE</token>
password: 'it''s FAKE'
https://example.org/?token=a%26FAKE
GET /a?b=1&password=FAKE HTTP/1.1
sshpass -p FAKE ssh board
["sshpass", "-p", "FAKE", "ssh"]
{"log":"started\n","attrs":{"password":"FAKE"}}
)log"))
    expectSecretGone(line);
}

TEST(Secrets, OnlyACertainFieldEndsBeforeItsLine) {
  EXPECT_EQ(withoutSecrets("get https://bob:a@example.org/m?token=b&c=1 err 1002"),
            "get https://[removed]@example.org/m?token=[removed]&c=1 err 1002");
  EXPECT_EQ(withoutSecrets(R"({"password": "a\"b", "port": 1})"), R"({"password": "[removed]", "port": 1})");
  EXPECT_EQ(withoutSecrets("a password=b port=1\r\nnext\n"), "a password=[removed]\r\nnext\n");
}

TEST(Secrets, OtherLinesStayByteForByte) {
  for (const std::string& line : lines(R"log(
max_tokens=128 eos_token=</s> token_id=7
12.5 tokens/s, time to first token: 0.3 s
token 12 of 128
token: 12
tokenizer: loaded token_embd.weight
Running pass: fold_constants
Error in pass: FuseConv2DAndBias
PASS: 12 tests
Pass: no fault found.
cat: /etc/passwd: No such file or directory
credentials.cc:12] started
PWD=/x
pin 12 already requested
30860000.serial: ttymxc0 at MMIO 0x30860000
['query', 'key', 'value']
sk_stream_wait_memory+0x10/0x20
mkdir -p /opt/app
https://example.org:8080/models/a%20b.tflite &amp; C:\new “x”
)log"))
    EXPECT_EQ(withoutSecrets(line), line);
  const std::string noise("\x1b[31mred\x1b[0m\0\xff\r\n\n", 17);
  EXPECT_EQ(withoutSecrets(noise), noise);
}

TEST(Secrets, AValueOverSeveralLinesGoesAndTheNextLineStays) {
  for (const std::string text :
       {"secret: |\n  FAKE\n  FAKE", "- name: DB_PASSWORD\n  value: FAKE", "password=a\\\nFAKE",
        "password = \"\"\"\nFAKE\n\"\"\"", "-----BEGIN RSA PRIVATE KEY-----\nFAKE\n-----END RSA PRIVATE KEY-----"}) {
    expectSecretGone(text);
    EXPECT_TRUE(withoutSecrets(text + "\nnext\n").ends_with("\nnext\n")) << text;
  }
}

TEST(Secrets, ALineMayBeWrappedAnywhere) {
  for (const std::string secret : {"rtsp://admin:FAKE@camera/s", "password=two FAKE", "sshpass -p FAKE"}) {
    for (size_t before = 50; before < 85; ++before) {
      const std::string log = foldedAt80(std::string(before, '.') + " " + secret) + "\nnext";
      expectSecretGone(log);
    }
  }
}

TEST(Secrets, NoMixOfLabelSeparatorQuotingAndEncodingHidesOne) {
  const Strings starts = {"", "[  1.5] app: ", "user=bob, ", "  ", std::string(60, '.') + " "};
  const Strings labels = {"password", "DB_PASSWORD", "clientSecret",  "x-api-key",
                          "APIKey",   "wifi.psk",    "Serial Number", "PGPASSWORD",
                          "HF_TOKEN", "accessToken", "Authorization", "passphrase2"};
  const Strings separators = {"=", " = ", ":", ": ", " => ", " := ", " -> ", " | ", "\t"};
  const Strings quotings = {"{}", "\"{}\"", "'{}'", "[{}]"};
  const Strings values = {"FAKE0123456789", "FAKE0123456789 and FAKE", "FAKE0123456789;a&b,FAKE"};
  const std::vector<std::string (*)(const std::string&)> encodings = {
      [](const std::string& line) { return line; },
      [](const std::string& line) { return withPunctuationAs("%{:02X}", line); },
      [](const std::string& line) { return withPunctuationAs("&#{};", line); },
      [](const std::string& line) { return withPunctuationAs("\\{:c}", line); },
      [](const std::string& line) { return withPunctuationAs("\\u{:04x}", line); },
      [](const std::string& line) { return replaceAll(line, "s", "\x1b[1ms\x1b[0m"); },
      [](const std::string& line) { return replaceAll(replaceAll(line, " ", "\u00a0"), ":", "\uff1a"); }};
  std::mt19937 random(1);
  const auto any = [&](const auto& choices) { return choices[random() % choices.size()]; };
  for (int round = 0; round < 2000 && !HasFailure(); ++round) {
    std::string line = any(starts);
    line += fmt::format(fmt::runtime(any(quotings)), any(labels));
    line += any(separators);
    line += fmt::format(fmt::runtime(any(quotings)), any(values));
    line = any(encodings)(line);
    expectSecretGone(line);
    if (line.size() < 160) expectSecretGone(foldedAt80(line));
  }
}

TEST(Secrets, ArgumentsLoseOnlyTheirSecretWords) {
  const auto kept = [](const Strings& argv) { return join(argumentsWithoutSecrets(argv), "|"); };
  EXPECT_EQ(kept({"app", "--password", "a b", "--token=c d", "-v"}), "app|--password|[removed]|--token=[removed]|-v");
  EXPECT_EQ(kept({"app", "--token", "'a'\nb", "--secret", "|", "-v"}), "app|--token|[removed]|--secret|[removed]|-v");
  EXPECT_EQ(kept({"env", "API_KEY='a' b\nc", "rtsp://a:b@cam/s"}), "env|API_KEY=[removed]|rtsp://[removed]@cam/s");
  EXPECT_EQ(kept({"/usr/bin/sshpass", "-p", "a", "ssh"}), "/usr/bin/sshpass|-p|[removed]|ssh");
  EXPECT_EQ(kept({"curl", "-su", "a:b", "-uc:d", "x"}), "curl|-su|[removed]|-u[removed]|x");
  EXPECT_EQ(kept({"sh", "-c", "cd a\napp --password b", "c"}), "sh|-c|cd a\napp --password [removed]|c");
  EXPECT_EQ(kept({"app", "--max-tokens", "128", "-p", "1", "", "--password"}), "app|--max-tokens|128|-p|1||--password");
}

TEST(Secrets, OurOwnSentencesLoseOnlyKnownForms) {
  EXPECT_EQ(withoutSecretForms("The password for rtsp://a:b@cam and ghp_0123456789abcdefgh is wrong"),
            "The password for rtsp://[removed]@cam and [removed] is wrong");
}

TEST(Secrets, TheLogReaderUndoesTheSameSpellings) {
  for (const std::string spelt : {"a&#58; /", "a&#x3A;&#160;/", "a\uff1a /", "a:\u3000/", "a: \\/"}) {
    EXPECT_TRUE(mayNeedCleaning(spelt));
    EXPECT_EQ(plainLine(spelt), "a: /");
  }
  EXPECT_EQ(plainLine("a&#10;b&#;&#"), "a&#10;b&#;&#");
}

}  // namespace npu_doctor
