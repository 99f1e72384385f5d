#include "npu_doctor/privacy/labels.h"

#include <array>
#include <vector>

#include "npu_doctor/base/text.h"
#include "npu_doctor/privacy/characters.h"

namespace npu_doctor {
namespace {

/// A space stands for any way to join two words. A star in front lets the label end a longer word, as in PGPASSWORD.
constexpr auto kLabelTable = std::to_array<std::pair<LabelStrength, std::string_view>>({
    {LabelStrength::Strong,
     "*password,*passwd,*passphrase,*passcode,pass phrase,*secret,*psk,ssid,essid,bearer,identified by,pw set,"
     "requirepass,api key,access key,secret key,auth key,license key,wep key,api token,access token,auth token,"
     "refresh token,serial number,serial num,serial no,iserial,imei,iccid,imsi"},
    {LabelStrength::Named,
     "authorization,*credential,creds,cookie,private key,basic auth,digest auth,bssid,machine id,serial short,s/n,"
     "db pass,ssh pass,store pass,key pass,root pass,user pass,admin pass,wifi pass,mqtt pass,smtp pass,"
     "db pwd,db pw,root pwd,root pw,user pwd,user pw,admin pwd,admin pw,wifi pwd,wifi pw"},
    {LabelStrength::Weak, "*token,*key,pwd,pw,auth,pin,pat"},
    {LabelStrength::Everyday, "pass,serial,sn,sig,signature,community,session id"},
    {LabelStrength::Harmless,
     "bos token,eos token,eot token,pad token,unk token,sep token,cls token,mask token,stop token,first token,"
     "next token,last token,per token,unexpected token,running pass,signature key,cache key,gpio pin,"
     "past key,input key,output key"},
});

struct Label {
  std::string words;
  LabelStrength strength;
  bool mayEndAWord;
};

using LabelsByInitial = std::array<std::vector<Label>, 26>;

LabelsByInitial indexLabels() {
  LabelsByInitial labels;
  for (const auto& [strength, list] : kLabelTable) {
    for (const std::string& entry : split(list, ",")) {
      const bool mayEndAWord = entry.starts_with('*');
      const std::string words = entry.substr(mayEndAWord ? 1 : 0);
      labels.at(words.front() - 'a').push_back({words, strength, mayEndAWord});
    }
  }
  return labels;
}

/// Whether a word starts or ends before this index, also within camelCase and APIKey.
bool isWordBoundary(std::string_view line, size_t index) {
  const char before = ascii::byteAt(line, index - 1);
  const char here = ascii::byteAt(line, index);
  if (!ascii::isLetter(before) || !ascii::isLetter(here)) return true;
  return ascii::isUpper(here) && (ascii::isLower(before) || ascii::isLower(ascii::byteAt(line, index + 1)));
}

std::optional<size_t> endOfLabel(std::string_view line, size_t index, const Label& label) {
  for (const char wanted : label.words) {
    const char here = ascii::lowered(ascii::byteAt(line, index));
    if (wanted != ' ' && here != wanted) return std::nullopt;
    if (wanted != ' ' || ascii::isOneOf(here, " _-.")) ++index;
  }
  if (isWordBoundary(line, index)) return index;
  // The plural of a weak label counts things, as in max_tokens.
  const bool isPlural = label.strength <= LabelStrength::Named && ascii::lowered(line[index]) == 's';
  if (isPlural && isWordBoundary(line, index + 1)) return index + 1;
  if (label.mayEndAWord && lower(line.substr(index, 4)) == "hash") return index + 4;
  return std::nullopt;
}

std::optional<FoundLabel> labelAt(std::string_view line, size_t start) {
  static const LabelsByInitial kLabels = indexLabels();
  if (!ascii::isLetter(line[start])) return std::nullopt;
  const bool startsWord = isWordBoundary(line, start);
  for (const Label& label : kLabels[ascii::lowered(line[start]) - 'a']) {
    if (!startsWord && !label.mayEndAWord) continue;
    if (const auto end = endOfLabel(line, start, label)) return FoundLabel{start, *end, label.words, label.strength};
  }
  return std::nullopt;
}

}  // namespace

std::optional<FoundLabel> findLabel(std::string_view line, size_t from) {
  while (from < line.size()) {
    const std::optional<FoundLabel> label = labelAt(line, from);
    if (label && label->strength != LabelStrength::Harmless) return label;
    from = label ? label->end : from + 1;
  }
  return std::nullopt;
}

bool isSecretName(std::string_view variable) { return findLabel(variable, 0).has_value(); }

}  // namespace npu_doctor
