#!/bin/sh
# Gathers what npu-doctor needs on a system where it cannot run, such as QNX or a 32-bit user space:
#   sh collect.sh [-r ROOT] NEW_FOLDER [FILE...]    FILE: the program, its model and libraries, as absolute paths
# Then, on any machine: npu-doctor check NEW_FOLDER (or a tar of it).
# Unlike `npu-doctor capture`, it copies whole libraries and removes no private data from logs or the device tree.
# It needs ls, mkdir, cat, id, tr, rm and grep. What it does not copy is unknown to npu-doctor, not absent.
LC_ALL=C
export LC_ALL
root=
if [ "$1" = -r ]; then
  root=${2%/}
  shift 2
fi
out=$1
if [ -z "$out" ] || ! mkdir "$out" "$out/account"; then
  echo "usage: sh collect.sh [-r ROOT] NEW_FOLDER [FILE...]" >&2
  exit 2
fi
shift
listing=$out/npu-doctor-listing.txt
echo "format 1" >"$listing"

list() {
  [ -d "$out/files$1" ] || [ ! -r "$root$1/" ] || [ ! -d "$root$1/" ] && return
  mkdir -p "$out/files$1"
  echo "folder ${1:-/}"
  ls -lna "$root$1/" 2>/dev/null
} >>"$listing"

# Lists each folder on the way to a path, following links inside the root, and leaves the path's end in $real.
visit() {
  real='' rest=$1 links=0
  while [ -n "$rest" ]; do
    rest=${rest#/}
    name=${rest%%/*}
    rest=${rest#"$name"}
    case $name in
      '' | .) continue ;;
      ..) real=${real%/*} && continue ;;
    esac
    list "$real"
    if [ -h "$root$real/$name" ]; then
      to=$(ls -ld "$root$real/$name")
      to=${to#* -> }
      case $to in /*) real= ;; esac
      rest=$to$rest links=$((links + 1))
      [ $links -le 40 ] || return 1
    else
      real=$real/$name
      [ -e "$root$real" ] || return 1
    fi
  done
}

# take PATTERN...: copies the files that match, and lists the folders.
take() {
  for pattern; do
    visit "${pattern%%[*?[]*}." # So that it shows if nothing matches.
    options=$-
    set +f
    for path in "$root"$pattern; do
      visit "${path#"$root"}" || continue
      list "$real"
      if [ -f "$root$real" ] && [ ! -e "$out/files$real" ]; then
        if cat "$root$real" >"$out/files$real" 2>/dev/null; then echo "$out/files$real" >>"$out/new"; else rm "$out/files$real"; fi
      fi
    done
    case $options in *f*) set -f ;; esac
  done
}

folders="/lib /usr/lib /lib64 /usr/lib64 /lib/*-linux-gnu* /usr/lib/*-linux-gnu* /usr/local/lib /opt/*/lib /proc/boot
  /mnt/lib64 /system/lib64 /vendor/lib64 /usr/lib/rfsa/adsp /usr/lib/dsp/cdsp /dsp/cdsp /vendor/dsp/cdsp /mnt/etc/images/*dsp*
  /usr/share/qcom/*/*/*/dsp/cdsp /usr/share/hexagon-dsp/*/*/*/dsp/cdsp
  $(echo "${LD_LIBRARY_PATH:-}:${ADSP_LIBRARY_PATH:-}:${DSP_LIBRARY_PATH:-}" | tr ':;' '  ')"
stems='ld[-q] lib[cm].so libc++ libstdc++ libdl libpthread lib*delegate libtensorflow libonnxruntime libteflon libGAL libOpenVX
  libtim-vx libVSC libCLC libNN libOvx libethosu libNeutron lib*tidl libtivision libti_rpmsg libQnn libSNPE libSnpe lib*dsprpc
  libGenie fastrpc_shell librknn libhailort libedgetpu'
drivers='galcore|etnaviv|ethosu|neutron|fastrpc|q6v5|rpmsg|ti_k3|rknpu|rocket|hailo|apex|gasket'

for file; do
  take "$file" "$file/*" "$file/*/*"
  folders="$folders ${file%/*} ${file%/*/*}/lib"
done
for python in '/usr/lib/python3*/*-packages' '/usr/local/lib/python3*/*-packages'; do
  take "$python/onnxruntime/capi/*" "$python/onnxruntime/__init__.py" "$python/onnxruntime*-info" \
    "$python/onnxruntime*-info/METADATA" "$python/onnxruntime*-info/RECORD" "$python/onnxruntime_qnn/*" \
    "$python/tflite_runtime/__init__.py" "$python/tflite_runtime*-info/RECORD"
done
# The NPU's libraries, then those that the files so far name, until there are no more.
set -f
for stem in $stems; do
  for folder in $folders; do take "$folder/$stem*"; done
done
while [ -s "$out/new" ]; do
  while read -r copy; do tr -c 'A-Za-z0-9_.+-' '\n' <"$copy"; done <"$out/new" | grep '^lib.*\.so' >"$out/named"
  : >"$out/new"
  while read -r library; do
    case " ${taken:=} " in *" $library "*) continue ;; esac
    taken="$taken $library"
    for folder in $folders; do take "$folder/$library"; done
  done <"$out/named"
done

take /etc/os-release /etc/ld.so.conf /etc/ld.so.cache '/etc/ld.so.conf.d/*' '/etc/modprobe.d/*' '/lib/modprobe.d/*' \
  '/etc/modules-load.d/*' /etc/passwd /etc/group /usr/include/CL/cl_viv_vx_ext.h '/usr/share/*/conf.d/*.yaml' /run /opt \
  /usr/bin /usr/local/bin /usr/local/lib /usr/local/sbin /usr/sbin /media /boot/firmware '/boot/*.txt' '/boot/*.scr' \
  '/boot/*.dtb' '/boot/dtb/*/*' '/boot/config-*' '/boot/overlays/*' '/boot/extlinux/*' '/run/media/*/uEnv.txt' \
  '/lib/modules/*/modules.dep' '/lib/modules/*/modules.builtin' '/lib/modules/*/extra/*' '/lib/modules/*/updates/*' \
  '/lib/modules/*/kernel/*/' '/lib/modules/*/kernel/*/*/' '/lib/modules/*/kernel/*/*/*/' '/lib/modules/*/kernel/*/*/*/*/' \
  '/lib/firmware/updates/*/' '/lib/firmware/*-fw' '/lib/firmware/ethosu*' '/lib/firmware/Neutron*' '/lib/firmware/qcom/*/' \
  /dev /dev/dma_heap /dev/dri /dev/accel /proc/version /proc/cmdline /proc/modules /proc/meminfo /proc/config.gz \
  /proc/sys/kernel/osrelease /sys/firmware/fdt /sys/firmware/devicetree/base/model /sys/firmware/devicetree/base/compatible \
  /sys/devices/soc0/soc_id /sys/devices/soc0/family /sys/devices/soc0/machine '/sys/module/*' '/sys/class/*' \
  '/sys/bus/*' '/sys/bus/*/drivers' '/sys/bus/platform/devices/*' '/sys/bus/rpmsg/devices/*' /sys/kernel/debug/gc/version \
  /sys/kernel/debug/gc/info /sys/kernel/debug/devices_deferred /sys/kernel/security/lockdown
take /var/lib/opkg/status /usr/lib/opkg/status /var/lib/dpkg/status '/opt/edge*ai*apps/init_script.sh' \
  '/lib/firmware/ti-ipc/*/' '/lib/firmware/vision_apps_*/'
for class in misc dma_heap rpmsg remoteproc gpu_class graphics_class fastrpc drm accel; do
  for attribute in dev uevent name state firmware device/.; do take "/sys/class/$class/*/$attribute"; done
done
set +f
for module in $(cat "$root"/lib/modules/*/modules.dep 2>/dev/null | tr -d : | tr ' ' '\n' | grep -E "$drivers"); do
  take "/lib/modules/*/$module"
done
for firmware in "$root"/sys/class/remoteproc/*/firmware; do
  [ -r "$firmware" ] && take "/lib/firmware/$(cat "$firmware")*"
done
rm -f "$out/new" "$out/named"

variables='PATH PWD LD_LIBRARY_PATH LD_PRELOAD ADSP_LIBRARY_PATH DSP_LIBRARY_PATH MACHINE_NAME USE_GPU_INFERENCE'
echo "$variables" >"$out/account/variables"
: >"$out/account/environ"
if [ -z "$root" ]; then
  for name in $variables; do
    eval "[ -z \"\${$name+set}\" ] || echo \"$name=\$$name\""
  done | tr '\n' '\000' >"$out/account/environ"
  grep -E '^(Uid|Gid|Groups|CapEff):' /proc/self/status 2>/dev/null >"$out/account/status" ||
    printf 'Uid: %s\nGid: %s\nGroups: %s\n' "$(id -u)" "$(id -g)" "$(id -G)" >"$out/account/status"
  (dmesg || slog2info) >"$out/dmesg" 2>/dev/null
fi
echo end >>"$listing"
echo "Done. On another machine: npu-doctor check $out"
